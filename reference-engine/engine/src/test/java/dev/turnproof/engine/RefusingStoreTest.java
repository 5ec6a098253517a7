package dev.turnproof.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.store.Store;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A store may have narrower limits than the engine's. */
class RefusingStoreTest extends Rig {
    @Test
    void contentThatTheLogRefusesFailsTheTurnAndFreesTheSession() {
        for (String refused : new String[] {"echo ", "poison"}) {
            ScopedEngine engine = start(builder().store(refusing("events.", refused)));

            TurnResult result = engine.turns().submit(ID, "poison");

            assertThat(result.failure()).isEqualTo(FailureCode.STORAGE.failure());
            assertThat(result.session().activeTurn()).isNull();
        }
    }

    @Test
    void promptThatTheSessionStoreRefusesChangesNothing() {
        ScopedEngine engine = start(builder().store(refusing("sessions.", "poison")));
        Conversation before = engine.sessions().require(ID);

        assertThatThrownBy(() -> engine.turns().submit(ID, "poison")).isInstanceOf(RejectedException.class);
        assertThat(engine.sessions().require(ID)).isEqualTo(before);
    }

    @Test
    void turnThatTheSessionStoreRefusesAgreesWithItsEventsAndReachesLaterTurns(@TempDir Path state) {
        ScopedEngine engine =
                start(builder().store(refusing("sessions.", "poison")).stateRoot(state));
        TurnResult waiting = engine.turns().submit(ID, "call ask_user");

        TurnResult result = engine.turns().answer(waiting.reply(Answer.of("poison")));

        assertThat(types(engine, result.run())).endsWith("run.completed");
        assertThat(result.succeeded()).isTrue();
        assertThat(result.traceFile()).exists();
        Conversation later = start(builder()).turns().submit(ID, "next").session();
        assertThat(later.turns()).hasSize(2).startsWith(result.turn());
        assertThat(later.messages()).hasSize(4);
        assertThat(model.requests.get(2).messages())
                .extracting(Message::text)
                .containsExactly("call ask_user", "", "poison", "got poison", "next");
    }

    @Test
    void refusedTurnsAreCompactedLikeAnyOther() {
        for (String refused : new String[] {"echo ", "the gist"}) {
            ScopedEngine engine =
                    start(builder().store(refusing("sessions.", refused)).contextWindow(1_000));
            String id = engine.sessions().create("long").id();
            var said = new ArrayList<Message>();
            for (String prompt : new String[] {"a", "b".repeat(1_600), "c", "d".repeat(1_600), "e"}) {
                assertThat(engine.turns().submit(id, prompt).succeeded()).isTrue();
                said.add(Message.user(prompt));
                said.add(Message.assistant("echo " + prompt));
            }

            Conversation session = start(builder()).sessions().require(id);
            var kept = new ArrayList<Message>();
            session.archives()
                    .forEach(archive -> kept.addAll(
                            engine.artifacts().readArchive(id, archive.id()).orElseThrow()));
            kept.addAll(session.history());
            assertThat(kept)
                    .filteredOn(message -> !message.text().endsWith("the gist"))
                    .isEqualTo(said);
            assertThat(session.archives()).hasSize(refused.equals("the gist") ? 0 : 2);
        }
    }

    @Test
    void refusedTurnWhoseLogIsGoneIsDamageUnlessAResetRemovedIt() {
        ScopedEngine engine = start(builder().store(refusing("sessions.", "echo ")));
        var overtake = new AtomicBoolean();
        ScopedEngine reader = start(builder().cacheBytes(0).store(Tap.on(store, (call, arguments) -> {
            if (call.equals("events.read") && overtake.getAndSet(false)) {
                engine.sessions().reset(ID);
            }
        })));
        engine.turns().submit(ID, "one");
        overtake.set(true);
        assertThat(reader.sessions().require(ID).history()).isEmpty();

        engine.turns().submit(ID, "two");
        store.events(SCOPE)
                .purge(store.sessions(SCOPE)
                        .read(ID)
                        .orElseThrow()
                        .session()
                        .json()
                        .string("storageKey"));
        assertThatThrownBy(() -> reader.sessions().require(ID)).isInstanceOf(CorruptRecordException.class);
    }

    private Store refusing(String port, String text) {
        return Tap.on(store, (call, arguments) -> {
            if (call.startsWith(port) && Arrays.toString(arguments).contains(text)) {
                throw new RejectedException("not that");
            }
        });
    }
}
