package dev.turnproof.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.conversation.Lease;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.SequenceConflictException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelReply;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class StoreUseTest extends Rig {

    @Test
    void turnReadsNoHistoryAndWritesOnlyWhatItAdds() {
        var calls = new CopyOnWriteArrayList<String>();
        var historyWritten = new AtomicInteger();
        ScopedEngine engine = start(builder().pollInterval(NEVER).store(Tap.on(store, (call, arguments) -> {
            if (arguments[0] instanceof Session session) {
                historyWritten.addAndGet(session.items(SessionList.HISTORY).size());
            }
            // Whether a delta gets a commit of its own depends on timing.
            if (!(call.equals("events.append")
                    && ((EventBatch) arguments[2]).firstSeq() > 1
                    && !((EventBatch) arguments[2]).close())) {
                calls.add(call);
            }
        })));
        engine.turns().submit(ID, "one");
        calls.clear();

        engine.turns().submit(ID, "two");

        assertThat(calls)
                .containsExactly(
                        "sessions.append",
                        "events.watch",
                        "events.append",
                        "sessions.readHead",
                        "events.append",
                        "sessions.append");
        assertThat(historyWritten).hasValue(4);
    }

    @Test
    void turnOnASessionThatIsNotCachedReadsItOnce() {
        var reads = new AtomicInteger();
        ScopedEngine engine = start(builder()
                .cacheBytes(0)
                .store(Tap.on(store, (call, arguments) -> reads.addAndGet(call.equals("sessions.read") ? 1 : 0))));
        reads.set(0);

        assertThat(engine.turns().submit(ID, "one").session().history()).hasSize(2);

        assertThat(reads).hasValue(1);
    }

    @Test
    void deltasMergeOnlyWhileTheStoreIsBusy() {
        var committing = new Semaphore(0);
        var proceed = new Semaphore(0);
        Model model = (request, deltas, cancellation) -> {
            deltas.accept("a");
            committing.acquireUninterruptibly();
            List.of("b", "c", "\ud83d").forEach(deltas);
            proceed.release();
            committing.acquireUninterruptibly();
            deltas.accept("\ude42");
            proceed.release(2);
            return ModelReply.text("abc🙂");
        };
        ScopedEngine engine = start(Engine.builder(model).store(Tap.on(store, (call, arguments) -> {
            if (call.equals("events.append")
                    && ((EventBatch) arguments[2]).firstSeq() > 1
                    && !((EventBatch) arguments[2]).close()) {
                committing.release();
                proceed.acquireUninterruptibly();
            }
        })));

        RunRef run = engine.turns().submit(ID, "go").run();

        assertThat(engine.runs().events(run, 1, 3).events())
                .extracting(RunEvent::payload)
                .containsExactly(
                        new Payload.MessageDelta("a"), new Payload.MessageDelta("bc"), new Payload.MessageDelta("🙂"));
    }

    @Test
    void cancelThatTheOwnerOutrunsStillEndsTheRun() {
        var streamed = new Semaphore(0);
        Model endless = (request, deltas, cancellation) -> {
            while (true) {
                deltas.accept("x");
                cancellation.sleep(Duration.ofMillis(1));
                streamed.release();
            }
        };
        RunRef run = start(Engine.builder(endless).store(store).pollInterval(Duration.ofMillis(20)))
                .runs()
                .send(Send.of(ID, "go"));
        streamed.acquireUninterruptibly();
        // It gives up after 200 of its poll intervals, which the owner must never need.
        ScopedEngine alwaysLate =
                start(builder().pollInterval(Duration.ofSeconds(1)).store(Tap.on(store, (call, arguments) -> {
                    if (call.equals("events.append")) {
                        throw new SequenceConflictException(run.runId(), ((EventBatch) arguments[2]).firstSeq());
                    }
                })));

        assertThat(alwaysLate.runs().cancel(run, "enough").payload()).isEqualTo(new Payload.RunCancelled("enough"));
    }

    @Test
    void staleWorkerLeavesTheSameOwnersNewerLease() throws InterruptedException {
        var stalled = new Semaphore(0);
        var proceed = new Semaphore(0);
        ScopedEngine successor = start(builder().owner("same"));
        Store slow = Tap.on(store, (call, arguments) -> {
            if (call.equals("events.append")) {
                stalled.release();
                proceed.acquireUninterruptibly();
            }
        });
        try (Engine stale = builder().owner("same").store(slow).build()) {
            stale.scope(SCOPE).runs().send(Send.of(ID, "hang"));
            stalled.acquire();
            successor.sessions().clearLease(ID, "same");
            model.hanging.acquire();
            proceed.release(10);
        }

        assertThat(successor.sessions().lease(ID).map(Lease::token)).contains(2L);
        assertThat(model.requests).hasSize(1);
    }

    @Test
    void repeatedAnswerThatRacesAResetIsNoConflict() {
        ScopedEngine engine = start(builder());
        Reply reply = engine.turns()
                .submit(ID, "call ask_user ask_user")
                .reply(Answer.of("red"))
                .withRequestId("once");
        engine.turns().answer(reply);
        ScopedEngine late = start(builder().store(Tap.on(store, (call, arguments) -> {
            if (call.equals("events.read") && arguments[1].equals(reply.run().runId())) {
                engine.sessions().reset(ID);
            }
        })));

        assertThat(refusal(() -> late.runs().answer(reply)).code()).isEqualTo(EngineException.Code.RUN_NOT_FOUND);
    }

    @Test
    void endingThatCannotBeStoredIsNoResult() {
        var down = new AtomicBoolean(true);
        ScopedEngine engine =
                start(builder().leaseDuration(Duration.ofMillis(200)).store(Tap.on(store, (call, arguments) -> {
                    if (down.get() && call.equals("events.append") && ((EventBatch) arguments[2]).close()) {
                        throw new IllegalStateException("the driver's own error");
                    }
                })));

        EngineException refusal = refusal(() -> engine.turns().submit(ID, "go"));
        down.set(false);

        assertThat(refusal.code()).isEqualTo(EngineException.Code.UNCONFIRMED);
        assertThat(engine.turns().await(new RunRef(ID, refusal.runId())).failure())
                .isEqualTo(FailureCode.EXECUTION_LOST.failure());
    }

    @Test
    void storeThatIsSlowToFailIsNotAskedAgain() {
        var now = new AtomicLong();
        var calls = new CopyOnWriteArrayList<String>();
        var down = new AtomicBoolean();
        InstantSource time = () -> Instant.ofEpochMilli(now.get());
        ScopedEngine engine =
                start(builder().clock(time.withZone(ZoneOffset.UTC)).store(Tap.on(store, (call, arguments) -> {
                    if (down.get()) {
                        calls.add(call);
                        now.addAndGet(1_500);
                        throw new StorageException("no connection");
                    }
                })));
        down.set(true);

        assertThatThrownBy(() -> engine.sessions().require(ID)).isInstanceOf(StorageException.class);
        assertThat(refusal(() -> engine.runs().send(Send.of(ID, "go"))).code())
                .isEqualTo(EngineException.Code.UNCONFIRMED);

        assertThat(calls).containsExactly("sessions.readHead", "sessions.append", "sessions.readHead");
        down.set(false);
        assertThat(engine.turns().submit(ID, "go").succeeded()).isTrue();
    }

    @Test
    void unknownFieldsSurviveTurnsAndCompaction() {
        ScopedEngine engine = start(builder().contextWindow(300));
        engine.turns().submit(ID, "x".repeat(400));
        StoredSession before = store.sessions(SCOPE).read(ID).orElseThrow();
        List<Json> marked = liked(before, SessionList.MESSAGES);
        List<Json> history = liked(before, SessionList.HISTORY);
        store.sessions(SCOPE)
                .update(
                        Session.of(before.session().json().with("colour", "red"))
                                .withItems(SessionList.MESSAGES, marked)
                                .withItems(SessionList.HISTORY, history),
                        before.revision());

        String archive =
                engine.turns().submit(ID, "next").session().archives().get(0).id();

        byte[] archived = engine.artifacts().read(ID, archive).orElseThrow().bytes();
        assertThat(JsonObject.parse(archived).array("messages").items()).isEqualTo(history);

        Session after = store.sessions(SCOPE).read(ID).orElseThrow().session();
        assertThat(after.json().string("colour")).isEqualTo("red");
        assertThat(after.items(SessionList.MESSAGES)).startsWith(marked.toArray(Json[]::new));
    }

    @Test
    void damagedHistoryRefusesThePromptAndCanBeReset() {
        ScopedEngine engine = start(builder());
        StoredSession stored = store.sessions(SCOPE).read(ID).orElseThrow();
        long revision = store.sessions(SCOPE)
                .update(stored.session().withItems(SessionList.HISTORY, List.of(Json.of(7))), stored.revision());

        assertThatThrownBy(() -> engine.turns().submit(ID, "go")).isInstanceOf(CorruptRecordException.class);
        assertThat(engine.sessions().reset(ID, revision).history()).isEmpty();
    }

    private static List<Json> liked(StoredSession stored, SessionList list) {
        return stored.session().items(list).stream()
                .<Json>map(item -> item.asObject().with("likes", 2))
                .toList();
    }
}
