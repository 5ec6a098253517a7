package dev.turnproof.tck.internal.transcript.state;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.tck.internal.explorer.Explorer;
import dev.turnproof.tck.internal.explorer.ingredient.Crossing;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Interlude;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.Execution;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.call.TranscriptReply;
import dev.turnproof.tck.internal.transcript.framework.SessionStates;
import dev.turnproof.tck.internal.transcript.kind.TranscriptKind;
import dev.turnproof.tck.internal.transcript.probe.SampleEntries;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Key;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Sets, replaces and removes values through several sessions, and reads the state of all of them after each change. */
public final class StateChanges {
    private static final int REMOVALS = 3;

    private final Trial trial;
    private final Explorer<Map<List<String>, JsonObject>, TranscriptCall, TranscriptReply> explorer;
    private final SampleEntries samples = new SampleEntries();

    public StateChanges(Trial trial) {
        var kind = new TranscriptKind(trial);
        if (!(trial.subject().fixture() instanceof SessionStates.Offered)) {
            throw Undecided.notApplicable(kind.traits().name() + " cannot express a session's state");
        }
        if (kind.traits().notKept().contains(SessionStates.NAME)) {
            throw Undecided.notApplicable("the store declares that it keeps no state");
        }
        this.trial = trial;
        this.explorer = new Explorer<>(trial, new SessionStateKind(kind));
    }

    /** @param readsAfterRemovals false to remove the values unseen, only to leave nothing behind */
    public void cross(boolean readsAfterRemovals, String... prefixes) {
        Ingredient<String> names = Ingredient.of(
                "name",
                Stream.of(prefixes)
                        .flatMap(prefix -> Stream.of(prefix + "city", prefix + "a.b:c"))
                        .toList());
        Ingredient<Interlude> interludes = Interlude.all(trial).where(interlude -> interlude != Interlude.KILL);
        // The cases are few, so even a quick check plays them all.
        Crossing.once(trial, new Rounds(Integer.MAX_VALUE, 0, Duration.ZERO), "case", List.of(names, interludes))
                .forEach(mix -> explorer.explore(
                        execution -> play(execution, mix.get(names), mix.get(interludes), readsAfterRemovals)));
    }

    private void play(
            Execution<?, TranscriptCall, TranscriptReply> execution,
            String name,
            Interlude interlude,
            boolean readsAfterRemovals) {
        Key first = new Key(List.of(newName(), newName()), newName());
        Key sibling = first.withId(newName());
        Key otherUser = first.withScope(1, newName()).withId(newName());
        Key otherApp = first.withScope(0, newName()).withId(newName());
        Key late = first.withId(newName());
        // The first value shows if a later one is merged into it, and the last if an empty one is taken for none.
        List<TranscriptCall> changes = List.of(
                change(Action.CREATE, first, "initial", Json.of("kept")),
                TranscriptCall.of(Action.CREATE, sibling),
                TranscriptCall.of(Action.CREATE, otherUser),
                TranscriptCall.of(Action.CREATE, otherApp),
                change(Action.CHANGE_STATE, first, name, Json.parse("{\"a\": [1, 0.5, true], \"b\": \"Oslo\"}")),
                TranscriptCall.of(Action.CREATE, late),
                change(Action.CHANGE_STATE, first, name + "2", Json.of(9_007_199_254_740_991L)),
                change(Action.CHANGE_STATE, sibling, name, Json.parse("{\"c\": \"Lima\"}")),
                change(Action.CHANGE_STATE, otherUser, name, Json.of("Rome")),
                change(Action.CHANGE_STATE, first, name, Json.of(false)),
                TranscriptCall.of(Action.DELETE, first),
                TranscriptCall.of(Action.CREATE, first),
                change(Action.CHANGE_STATE, sibling, name, JsonLiteral.NULL),
                change(Action.CHANGE_STATE, first, name + "2", JsonLiteral.NULL),
                change(Action.CHANGE_STATE, otherUser, name, JsonLiteral.NULL));
        Via via = Via.FIRST;
        for (int i = 0; i < changes.size(); i++) {
            execution.send(via, changes.get(i));
            if (!readsAfterRemovals && i >= changes.size() - REMOVALS) {
                continue;
            }
            via = i % 4 == 0 || interlude == Interlude.OTHER_INSTANCE
                    ? interlude.<TranscriptCall>happen(via, execution::play)
                    : via;
            // The read of a session that does not exist just then is left out.
            execution.play(Move.sends(
                    via,
                    Stream.of(first, sibling, otherUser, otherApp, late)
                            .map(key -> TranscriptCall.of(Action.STATE, key))
                            .toList()));
        }
    }

    private TranscriptCall change(Action action, Key key, String name, Json value) {
        return TranscriptCall.of(action, key)
                .with(samples.entries(Message.assistant("noted").withMetadata(JsonObject.EMPTY.with(name, value))));
    }

    private String newName() {
        return trial.claims().limits().id(trial.subject().uniqueName());
    }
}
