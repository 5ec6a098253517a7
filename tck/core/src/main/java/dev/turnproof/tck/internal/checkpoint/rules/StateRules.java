package dev.turnproof.tck.internal.checkpoint.rules;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.checkpoint.call.SaverCall;
import dev.turnproof.tck.internal.checkpoint.plans.OrdinaryValues;
import dev.turnproof.tck.internal.checkpoint.plans.SaverProbe;
import dev.turnproof.tck.internal.checkpoint.plans.ThreadCalls;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.explorer.ingredient.Values;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** What a checkpoint holds. */
public interface StateRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-620",
            since = 2,
            text = "Each checkpoint has its own state: a key that is added, kept or removed is so from then on.",
            cause = "states are merged, or only changes are stored")
    default void keysComeAndGo(SaverProbe saver) {
        ThreadCalls thread = saver.thread();
        Json kept = Json.of("kept");
        saver.play(thread.put(), thread.put().holding(kept), thread.put().holding(kept), thread.put());
        saver.play(thread.put().holding(kept), thread.replaceLatest());
        saver.play(thread.put().changing(own -> own.withState(JsonObject.EMPTY)));
        saver.readBackTwice();
    }

    @Tag("history")
    @Rule(
            id = "HIST-621",
            since = 2,
            text = "A graph that comes to the same node with the same state again gets another checkpoint.",
            cause = "rows are keyed by the node, or by a hash of the state")
    default void loopsAreKept(SaverProbe saver) {
        ThreadCalls thread = saver.thread();
        for (SaverCall put : thread.puts(3)) {
            saver.play(put.changing(own -> SaverCall.plain("loop").withId(own.id())));
        }
        saver.readBackTwice();
    }

    @Tag("history")
    @Rule(
            id = "HIST-622",
            since = 2,
            phase = Phase.EDGE,
            text = "The names of nodes are kept, also those of the start and the end.",
            cause = "the end is stored as no next node, or names are cut or folded")
    default void nodeNamesAreKept(SaverProbe saver) {
        ThreadCalls thread = saver.thread();
        List<String> names =
                List.of("__START__", "Call Model", "tools/outer:inner.1", "\u5be9\u6838", "n".repeat(100), "__END__");
        for (int i = 1; i < names.size(); i++) {
            int next = i;
            saver.play(thread.put().changing(own -> own.withNodes(names.get(next - 1), names.get(next))));
        }
        saver.readBackTwice();
    }

    @Tag("history")
    @Rule(
            id = "HIST-623",
            since = 2,
            phase = Phase.EDGE,
            text = "Text in a state is kept exactly.",
            cause = "a character set or an escape that loses characters")
    default void textIsKept(SaverProbe saver) {
        keepsEach(saver, OrdinaryValues.texts());
    }

    @Tag("history")
    @Rule(
            id = "HIST-624",
            since = 2,
            phase = Phase.EDGE,
            text = "Numbers, booleans, nulls, lists and maps in a state are kept.",
            cause = "a serializer that drops nulls or empty containers, or rounds numbers")
    default void valuesAreKept(SaverProbe saver) {
        keepsEach(saver, OrdinaryValues.others());
    }

    @Tag("history")
    @Rule(
            id = "HIST-625",
            since = 2,
            level = Level.SHOULD,
            phase = Phase.EDGE,
            text = "U+0000 and half of a surrogate pair are kept.",
            cause = "text is stored as UTF-8 or jsonb, which cannot hold them")
    default void rareTextIsKept(SaverProbe saver) {
        keepsEach(saver, OrdinaryValues.rareTexts());
    }

    @Tag("history")
    @Rule(
            id = "HIST-626",
            since = 2,
            level = Level.SHOULD,
            phase = Phase.EDGE,
            text = "Keys that mean something to a serializer, such as @type, are kept as data.",
            cause = "type hints share a namespace with the keys of the state")
    default void reservedKeysAreKept(SaverProbe saver) {
        keepsEach(saver, Values.RESERVED_KEYS.examples());
    }

    @Tag("history")
    @Rule(
            id = "HIST-627",
            since = 2,
            level = Level.SHOULD,
            phase = Phase.EDGE,
            text = "A byte array and a small long come back with their types.",
            cause = "JSON without type hints, which gives back a string and an int")
    default void javaTypesAreKept(SaverProbe saver) {
        JsonObject typed = JsonObject.parse("""
        {"bytes": {"$bytes": "00ff80"}, "long": {"$long": 1}}""");
        saver.play(
                saver.thread().put().changing(own -> own.withState(own.state().withAll(typed))));
        saver.readBackTwice();
    }

    @Tag("history")
    @Rule(
            id = "HIST-628",
            since = 2,
            phase = Phase.VOLUME,
            text = "A large state is kept.",
            cause = "a column or a length prefix of 64 KB")
    default void largeStatesAreKept(SaverProbe saver) {
        ThreadCalls thread = saver.thread();
        for (Thresholds.Size size : saver.sizes(Thresholds.PAGES, Thresholds.COLUMN, Thresholds.DOCUMENT)
                .values()) {
            saver.play(saver.filling(size).apply(thread.put()));
        }
        saver.readBackTwice();
    }

    private static void keepsEach(SaverProbe saver, List<Json> values) {
        values.forEach(value -> saver.play(saver.thread().put().holding(value)));
        saver.readBackTwice();
    }
}
