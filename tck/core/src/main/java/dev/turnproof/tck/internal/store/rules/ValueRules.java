package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.field;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.ingredient.Generators;
import dev.turnproof.tck.internal.explorer.ingredient.Property;
import dev.turnproof.tck.internal.explorer.ingredient.Values;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.call.Samples;
import dev.turnproof.tck.internal.store.probe.ArtifactProbe;
import dev.turnproof.tck.internal.store.probe.LogProbe;
import dev.turnproof.tck.internal.store.probe.RoundTrips;
import dev.turnproof.tck.internal.store.probe.SessionProbe;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** Stored JSON comes back as the same value, on every port. Each kind of trouble has its own rule. */
public interface ValueRules extends Contract {
    @Tag("history")
    @Rule(id = "HIST-31", text = "Nulls stay.", cause = "a serialiser that leaves nulls out", phase = Phase.EDGE)
    default void nullsStay(RoundTrips store) {
        store.checkValues(Values.NULLS);
    }

    @Tag("history")
    @Rule(
            id = "HIST-32",
            text = "Empty objects and arrays stay, each as what it was.",
            cause = "a store that prunes them, or Lua or PHP, which cannot tell them apart",
            phase = Phase.EDGE)
    default void emptyContainersStay(RoundTrips store) {
        store.checkValues(Values.EMPTY_CONTAINERS);
    }

    @Tag("history")
    @Rule(
            id = "HIST-33",
            text = "False, true, 0 and 1 stay, each as what it was.",
            cause = "default values are left out, or booleans are stored as numbers",
            phase = Phase.EDGE)
    default void falsyValuesStay(RoundTrips store) {
        store.checkValues(Values.FALSY);
    }

    @Tag("history")
    @Rule(
            id = "HIST-34",
            text = "Arrays keep their order, duplicates, nesting and mix of types.",
            cause = "arrays are stored as sets, or as maps by index or id",
            phase = Phase.EDGE)
    default void arraysAreKept(RoundTrips store) {
        store.checkValues(Values.ARRAYS);
    }

    @Tag("history")
    @Rule(
            id = "HIST-35",
            text = "Integers up to 2^53 keep their value.",
            cause = "a 32-bit column, or a formatter of 14 or 15 digits",
            phase = Phase.EDGE)
    default void integersAreKept(RoundTrips store) {
        store.checkValues(Values.INTEGERS);
    }

    @Tag("history")
    @Rule(
            id = "HIST-36",
            text = "A double in its shortest form keeps its value.",
            cause = "a float or a fixed-point type, or rounding to 15 digits",
            phase = Phase.EDGE)
    default void doublesAreKept(RoundTrips store) {
        store.checkValues(Values.DOUBLES);
    }

    @Tag("history")
    @Rule(
            id = "HIST-37",
            text = "A number that no double can hold keeps its value.",
            cause = "every number passes through a double",
            level = Level.SHOULD,
            phase = Phase.EDGE)
    default void longNumbersAreKept(RoundTrips store) {
        store.checkValues(Values.BEYOND_DOUBLES);
    }

    @Tag("history")
    @Rule(
            id = "HIST-38",
            text = "Keys are exact, whatever dots, dollars, spaces or letter case they have.",
            cause = "keys are read as paths or operators, or are renamed",
            phase = Phase.EDGE)
    default void keysAreExact(RoundTrips store) {
        store.checkValues(Values.KEY_SYNTAX);
    }

    @Tag("history")
    @Rule(
            id = "HIST-39",
            text = "Keys that mean something to a language or a driver are only data.",
            cause = "prototype keys, type tags or extended JSON are interpreted or stripped",
            phase = Phase.EDGE)
    default void reservedKeysAreData(RoundTrips store) {
        store.checkValues(Values.RESERVED_KEYS);
    }

    @Tag("history")
    @Rule(
            id = "HIST-40",
            text = "Fields that the store does not know stay, even when named like its own bookkeeping.",
            cause = "records are mapped to a fixed schema, or share one document with the store's own fields",
            phase = Phase.EDGE)
    default void unknownFieldsStay(RoundTrips store) {
        for (Json value : List.of(Json.of("mine"), Json.of(1), Json.of(true), JsonArray.of(Json.of(1)))) {
            JsonObject own = Values.bookkeeping(value);

            store.probe().afresh(fresh -> new RoundTrips(fresh).store(own, List.of(own)));
        }
    }

    @Tag("history")
    @Rule(
            id = "HIST-41",
            text = "A record may be 100 levels deep.",
            cause = "a nesting limit in the database or the JSON library",
            phase = Phase.EDGE)
    default void deepRecordsAreKept(StoreProbe probe) {
        for (int depth : List.of(probe.limits().depth(), Limits.DEPTH)) {
            probe.afresh(fresh -> {
                if (fresh.has(Port.SESSIONS)) {
                    var sessions = new SessionProbe(fresh);
                    sessions.checkRead(sessions.create("created", field("deep", Values.nested(depth - 1))));
                    sessions.checkRead(sessions.update(
                            sessions.create("updated"), field("history", JsonArray.of(Values.nested(depth - 2)))));
                    sessions.checkHead("created");
                    sessions.checkRead(sessions.append(
                            sessions.create("appended"), field("turns", JsonArray.of(Values.nested(depth - 2)))));
                }
                if (fresh.has(Port.EVENTS)) {
                    // The batch counts as a level too.
                    var log = new LogProbe(fresh);
                    log.append(List.of(Samples.event(1, Values.nested(depth - 2))));
                    log.checkRead();
                }
                if (fresh.has(Port.ARTIFACTS)) {
                    var shelf = new ArtifactProbe(fresh);
                    shelf.put("a", JsonObject.EMPTY.with("deep", Values.nested(depth / 2)), new byte[1]);
                    shelf.checkRead("a");
                }
                Sizes.restartIfDurable(fresh);
                fresh.checkEverything();
            });
        }
    }

    @Tag("history")
    @Rule(
            id = "HIST-44",
            text = "An object may have thousands of keys, and long ones.",
            cause = "a limit on columns, mapped fields or the length of a name",
            phase = Phase.EDGE)
    default void wideObjectsAreKept(RoundTrips store) {
        var wide = new LinkedHashMap<String, Json>();
        IntStream.range(0, 2_100).forEach(i -> wide.put("k" + i, Json.of(i)));
        String longKey = "k".repeat(2_000);

        store.checkValues(List.of(
                JsonObject.of(wide), JsonObject.EMPTY.with(longKey + "a", 1).with(longKey + "b", 2)));
    }

    @Tag("history")
    @Rule(
            id = "HIST-45",
            text = "Any JSON value comes back the same.",
            cause = "awkward values are safe alone but not together, as when an escape is itself not escaped",
            phase = Phase.PROPERTY)
    default void anyValueIsKept(RoundTrips store) {
        StoreProbe probe = store.probe();

        Property.check(
                probe.trial(),
                probe.trial().effort().pick(3, 25, 500),
                () -> Generators.values(probe.limits()).list().ofMinSize(1).ofMaxSize(12),
                values -> probe.afresh(fresh -> new RoundTrips(fresh).store(values)));
    }
}
