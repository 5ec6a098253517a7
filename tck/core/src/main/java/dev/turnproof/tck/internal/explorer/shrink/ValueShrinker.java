package dev.turnproof.tck.internal.explorer.shrink;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonNumber;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.tck.internal.explorer.ingredient.Values;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes JSON as plain as a failure allows, and notes what is left as needs. Each test keeps what still fails. */
public record ValueShrinker(Experiments<?> experiments) {
    private static final Json PLAIN = Json.of(TextShrinker.PLAIN);
    private static final String PLAIN_KEY = "extra";
    private static final int SHALLOW = 3;
    private static final int LARGE = 1_000;

    /**
     * Brings a record as near to a plain one as it can. A field that the plain one has keeps its type.
     *
     * @param known the need, for a field whose value is not to be taken apart
     */
    public JsonObject record(
            JsonObject record, JsonObject plain, Function<String, Optional<Need>> known, Predicate<JsonObject> test) {
        if (record.equals(plain) || test.test(plain)) {
            return plain;
        }
        Optional<JsonObject> merelyLarge = asLarge(record, text -> plain.with(PLAIN_KEY, text), test);
        if (merelyLarge.isPresent()) {
            return merelyLarge.get();
        }
        List<String> differing = Stream.concat(record.fields().keySet().stream(), plain.fields().keySet().stream())
                .distinct()
                .filter(name -> !Objects.equals(record.get(name), plain.get(name)))
                .toList();
        List<String> needed = Reduction.fewest(
                differing,
                some -> test.test(with(plain, record, some)),
                fields -> needCount("many fields", fields, "field"));
        JsonObject kept = with(plain, record, needed);
        for (String name : needed.size() > Reduction.FEW && experiments.hasTime() ? List.<String>of() : needed) {
            Optional<Need> need = known.apply(name);
            if (need.isPresent()) {
                experiments.need(need.get());
            } else if (!record.has(name)) {
                experiments.need(new Need(Need.Sort.OPTION, "a field left out", "a record without " + Show.text(name)));
            } else {
                kept = plain.has(name) ? usualField(kept, name, test) : ownField(kept, name, test);
            }
        }
        return kept;
    }

    /** Many parts may matter only by their sum. Then one text does as well, and its length is the measure. */
    private <J extends Json> Optional<J> asLarge(Json value, Function<Json, J> holding, Predicate<J> test) {
        int bytes = (int) value.encodedSize();
        Function<String, J> around = text -> holding.apply(Json.of(text));
        if (bytes < LARGE || !experiments.hasTime() || !test.test(around.apply(TextShrinker.filler(bytes)))) {
            return Optional.empty();
        }
        // What fails with a short text too needs the place that the text is in.
        return test.test(holding.apply(PLAIN))
                ? Optional.empty()
                : Optional.of(around.apply(
                        new TextShrinker(experiments).shortest(bytes, text -> test.test(around.apply(text)))));
    }

    private static JsonObject with(JsonObject plain, JsonObject record, List<String> names) {
        var fields = new LinkedHashMap<>(plain.fields());
        names.forEach(name -> fields.compute(name, (key, old) -> record.get(name)));
        return JsonObject.of(fields);
    }

    private JsonObject usualField(JsonObject record, String name, Predicate<JsonObject> test) {
        Json value = Objects.requireNonNull(record.get(name));
        int before = experiments.needCount();
        Json shrunk =
                shrink(value, other -> other.getClass() == value.getClass() && test.test(record.with(name, other)));
        if (experiments.needCount() == before) {
            experiments.need(
                    new Need(Need.Sort.OPTION, "another " + name, Show.text(name) + " as " + Show.json(shrunk)));
        }
        return record.with(name, shrunk);
    }

    private JsonObject ownField(JsonObject record, String name, Predicate<JsonObject> test) {
        int before = experiments.needCount();
        JsonObject shrunk = field(record, name, test);
        if (experiments.needCount() == before) {
            experiments.need(new Need(Need.Sort.VALUE, "a field of the caller's own"));
        }
        return shrunk;
    }

    private JsonObject field(JsonObject object, String name, Predicate<JsonObject> test) {
        JsonObject rest = object.without(name);
        Json whole = Objects.requireNonNull(object.get(name));
        String plainKey = rest.has(PLAIN_KEY) ? PLAIN_KEY + rest.fields().size() : PLAIN_KEY;
        // The key first, or its length would count once the value has been cut to a threshold.
        boolean anyKey = name.equals(plainKey) || test.test(rest.with(plainKey, whole));
        String key = anyKey ? plainKey : name;
        Json value = shrink(whole, other -> test.test(rest.with(key, other)));
        if (anyKey) {
            return rest.with(key, value);
        }
        if (name.matches("[\\w$@-]{2,40}")) {
            experiments.needWord(name, new Need(Need.Sort.VALUE, "a particular key", "the key " + Show.text(name)));
            return rest.with(name, value);
        }
        return rest.with(
                new TextShrinker(experiments, "key")
                        .shrink(name, other -> !rest.has(other) && test.test(rest.with(other, value))),
                value);
    }

    public Json shrink(Json value, Predicate<Json> test) {
        if (value instanceof JsonString text) {
            return Json.of(new TextShrinker(experiments).shrink(text.value(), other -> test.test(Json.of(other))));
        }
        for (Json plain : List.of(PLAIN, Json.of(TextShrinker.OTHER_PLAIN))) {
            if (test.test(plain)) {
                return plain;
            }
        }
        Optional<Json> merelyLarge = asLarge(value, text -> JsonArray.of(text), test);
        if (merelyLarge.isPresent()) {
            return merelyLarge.get();
        }
        if (value.depth() > SHALLOW + 2 && test.test(Values.nested(value.depth()))) {
            var depth = Reduction.least(0, value.depth(), levels -> test.test(Values.nested(levels)));
            if (depth.fails() > SHALLOW) {
                experiments.need(
                        new Need(Need.Sort.VALUE, "deep nesting", "a value nested by " + depth.words("level")));
                return Values.nested(depth.fails());
            }
            return shrink(Values.nested(depth.fails()), test);
        }
        if (value instanceof JsonArray array) {
            return array(array, test);
        }
        return value instanceof JsonObject object ? object(object, test) : scalar(value, test);
    }

    private Json array(JsonArray array, Predicate<Json> test) {
        var items = new ArrayList<>(Reduction.fewest(
                array.items(),
                some -> test.test(JsonArray.of(some)),
                count -> needCount("a long list", count, "item")));
        if (items.size() == 1 && test.test(items.get(0))) {
            return shrink(items.get(0), test);
        }
        if (items.size() == 2) {
            // What sorts or merges a list needs its items to stand so to each other, which no change to one can show.
            Json other = Json.of(TextShrinker.OTHER_PLAIN);
            for (JsonArray pair :
                    List.of(JsonArray.of(PLAIN, other), JsonArray.of(other, PLAIN), JsonArray.of(PLAIN, PLAIN))) {
                if (test.test(pair)) {
                    noteHowItemsStand(pair);
                    return pair;
                }
            }
        }
        for (int i = 0; i < items.size() && items.size() <= Reduction.FEW; i++) {
            int place = i;
            items.set(place, shrink(items.get(place), item -> {
                var changed = new ArrayList<>(items);
                changed.set(place, item);
                return test.test(JsonArray.of(changed));
            }));
        }
        return noting(JsonArray.of(items), items.isEmpty());
    }

    private void noteHowItemsStand(JsonArray pair) {
        int order = pair.items().get(0).asString().compareTo(pair.items().get(1).asString());
        String items = order == 0 ? "two equal items" : order > 0 ? "two items in falling order" : "two items";
        // Appends can make such a list too, so it does not set this defect apart from theirs.
        experiments.need(new Need(Need.Sort.VALUE, Need.SEVERAL, "a list of " + items));
    }

    private Json object(JsonObject object, Predicate<Json> test) {
        List<String> names = Reduction.fewest(
                List.copyOf(object.fields().keySet()),
                some -> test.test(with(JsonObject.EMPTY, object, some)),
                count -> needCount("many fields", count, "field"));
        JsonObject kept = with(JsonObject.EMPTY, object, names);
        if (names.size() == 1) {
            Json inner = Objects.requireNonNull(kept.get(names.get(0)));
            if (test.test(inner)) {
                return shrink(inner, test);
            }
        }
        for (String name : names.size() > Reduction.FEW ? List.<String>of() : names) {
            kept = field(kept, name, test::test);
        }
        return noting(kept, names.isEmpty());
    }

    private Json noting(Json container, boolean empty) {
        if (empty) {
            experiments.need(new Need(Need.Sort.VALUE, "an empty container", "the value " + container));
        }
        return container;
    }

    private Json scalar(Json value, Predicate<Json> test) {
        Json one = Json.of(1);
        Json kept = value instanceof JsonNumber && !value.equals(one) && test.test(one) ? one : value;
        experiments.need(new Need(
                Need.Sort.VALUE,
                kept instanceof JsonNumber number ? kindOf(number) : kept.toString(),
                "the value " + Show.json(kept)));
        return kept;
    }

    private static String kindOf(JsonNumber number) {
        return number.value().signum() == 0 ? "false" : "a particular number";
    }

    private void needCount(String key, Reduction.Threshold count, String noun) {
        experiments.need(new Need(Need.Sort.SIZE, key, count.words(noun)));
    }
}
