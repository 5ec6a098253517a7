package dev.turnproof.tck.internal.transcript.state;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.explorer.ingredient.Crossing;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Interlude;
import dev.turnproof.tck.internal.explorer.ingredient.Values;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.internal.transcript.framework.MessagePart;
import dev.turnproof.tck.internal.transcript.framework.PlainJson;
import dev.turnproof.tck.internal.transcript.probe.SampleEntries;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Key;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sets, replaces and removes values, one call at a time. */
public record StateChanges(StateProbe probe) {
    private static final int REMOVALS = 3;
    private static final List<String> SHARED = List.of("user:city", "app:city");

    /** Some only begin like a prefix, hold one further on, or mean something to a database. */
    private static final List<String> NAMES = List.of(
            "city",
            "user:city",
            "app:city",
            "City",
            "username",
            "application",
            "temperature",
            "user",
            "app",
            "temp",
            "my_temp:a",
            "last_user:a",
            "user:app:city",
            "app:user:city",
            "user:user:a",
            "app:app:a",
            "_hidden",
            "$a",
            "a.b",
            "a b",
            "\u57ce");

    public StateChanges(Trial trial) {
        this(new StateProbe(trial));
    }

    /** @param readsAfterRemovals false to remove the values unseen, only to leave nothing behind */
    public void cross(boolean readsAfterRemovals, String... prefixes) {
        Ingredient<String> names = Ingredient.of(
                "name",
                Stream.of(prefixes)
                        .flatMap(prefix -> Stream.of(prefix + "city", prefix + "a.b:c"))
                        .toList());
        // The cases are few, so even a quick check plays them all.
        Crossing.once(
                        probe.trial(),
                        new Rounds(Integer.MAX_VALUE, 0, Duration.ZERO),
                        "case",
                        List.of(names, interludes()))
                .forEach(mix -> probe.afresh(
                        steps -> play(steps, mix.get(names), mix.get(Interlude.INGREDIENT), readsAfterRemovals)));
    }

    private Ingredient<Interlude> interludes() {
        return Interlude.all(probe.trial()).where(interlude -> interlude != Interlude.KILL);
    }

    private void play(StateProbe.Steps steps, String name, Interlude interlude, boolean readsAfterRemovals) {
        Key first = probe.newKey();
        Key sibling = first.withId(probe.newName());
        Key otherUser = first.withScope(1, probe.newName()).withId(probe.newName());
        Key otherApp = first.withScope(0, probe.newName()).withId(probe.newName());
        Key late = first.withId(probe.newName());
        // The first value shows if a later one is merged into it, and the last if an empty one is taken for none.
        List<TranscriptCall> changes = List.of(
                probe.change(Action.CREATE, first, "initial", Json.of("kept")),
                TranscriptCall.of(Action.CREATE, sibling),
                TranscriptCall.of(Action.CREATE, otherUser),
                TranscriptCall.of(Action.CREATE, otherApp),
                probe.change(Action.CHANGE_STATE, first, name, Json.parse("{\"a\": [1, 0.5, true], \"b\": \"Oslo\"}")),
                TranscriptCall.of(Action.CREATE, late),
                probe.change(Action.CHANGE_STATE, first, name + "2", Json.of(9_007_199_254_740_991L)),
                probe.change(Action.CHANGE_STATE, sibling, name, Json.parse("{\"c\": \"Lima\"}")),
                probe.set(otherUser, name, "Rome"),
                // A user's values outlive the last of their sessions.
                TranscriptCall.of(Action.DELETE, otherUser),
                TranscriptCall.of(Action.CREATE, otherUser),
                probe.change(Action.CHANGE_STATE, first, name, Json.of(false)),
                TranscriptCall.of(Action.DELETE, first),
                TranscriptCall.of(Action.CREATE, first),
                probe.remove(sibling, List.of(name)),
                probe.remove(first, List.of(name + "2")),
                probe.remove(otherUser, List.of(name)));
        Via via = Via.FIRST;
        for (int i = 0; i < changes.size(); i++) {
            steps.play(via, changes.get(i));
            if (!readsAfterRemovals && i >= changes.size() - REMOVALS) {
                continue;
            }
            via = i % 4 == 0 || interlude == Interlude.OTHER_INSTANCE
                    ? interlude.<TranscriptCall>happen(via, steps.moves().execution()::play)
                    : via;
            steps.each(via, Action.STATE, first, sibling, otherUser, otherApp, late);
        }
    }

    /** Many names at once, with every kind of value, in a create and in changes by each author. */
    public void keepAnyValues() {
        DeclaredLimits limits = probe.trial().claims().limits();
        List<Json> values = Stream.concat(
                        SampleEntries.join(Values.required(), PlainJson.LONGS).stream(),
                        Stream.of("", " ", "null", "1", "caf\u00e9 \ud83d\ude42\n")
                                .map(Json::of))
                .filter(value -> value != JsonLiteral.NULL && limits.admitsRecord(value))
                .toList();
        List<String> names = NAMES.stream().filter(limits::admitsText).toList();
        List<Message> carriers = List.of(
                Message.assistant("noted"),
                Message.user("noted"),
                Message.toolResult(SampleEntries.call("c1", "rain"), "dry"),
                Message.assistant(""));
        for (Interlude interlude : interludes().values()) {
            probe.afresh(steps -> {
                Key key = probe.newKey();
                Via via = Via.FIRST;
                for (int round = 0; round * names.size() < values.size() + names.size(); round++) {
                    var change = new LinkedHashMap<String, Json>();
                    for (String name : names) {
                        change.put(name, values.get((round * names.size() + change.size()) % values.size()));
                    }
                    steps.play(
                            via,
                            probe.change(
                                    round == 0 ? Action.CREATE : Action.CHANGE_STATE,
                                    key,
                                    carriers.get(round % carriers.size()),
                                    JsonObject.of(change)));
                    via = interlude.<TranscriptCall>happen(via, steps.moves().execution()::play);
                    steps.each(via, Action.STATE, key);
                }
                // These push the changes out of a read of the last messages.
                IntStream.range(0, Demand.FEW).forEach(i -> steps.play(probe.set(key, "step", "s" + i)));
                steps.play(TranscriptCall.of(Action.STATE, key).with(Demand.TRIMMED), probe.remove(key, names));
                steps.read(key);
            });
        }
    }

    /** A change rides on a message with each of the framework's parts. */
    public void applyFromAnyMessage() {
        probe.afresh(steps -> {
            Key key = probe.newKey();
            steps.create(key);
            for (MessagePart<?> part : probe.parts()) {
                if (part.role() == Role.ASSISTANT) {
                    steps.play(probe.set(key, "carrier", part.name())
                            .withEach(entry -> entry.withMessage(FrameworkModel.withParts(
                                    entry.message(), JsonObject.EMPTY.with(part.name(), "text")))));
                    steps.read(key);
                }
            }
        });
    }

    /** Two copies of one session each change a name of their own. */
    public void keepChangesOfTwoCopies() {
        probe.afresh(steps -> {
            Key key = probe.newKey();
            steps.create(key);
            steps.play(
                    TranscriptCall.of(Action.HOLD, key).with(1),
                    probe.set(key, "city", "Oslo"),
                    probe.change(Action.APPEND_HELD, key, "country", Json.of("Peru"))
                            .with(1)
                            .refusable());
            steps.read(key);
        });
    }

    public void showInTheCallersSession() {
        probe.afresh(steps -> {
            Key key = probe.newKey();
            Key later = key.withId(probe.newName());
            steps.play(
                    probe.change(Action.CREATE, key, "initial", Json.of("kept")).with(Demand.SHOWN));
            Stream.concat(Stream.of("city"), SHARED.stream())
                    .forEach(name -> steps.play(probe.set(key, name, "Oslo").with(Demand.SHOWN)));
            steps.play(
                    probe.remove(key, List.of("city")).with(Demand.SHOWN),
                    probe.change(Action.CREATE, later, "initial", Json.of("own"))
                            .with(Demand.SHOWN),
                    probe.remove(key, SHARED));
        });
    }

    public void ignorePartialEvents() {
        Stream.concat(Stream.of("city"), SHARED.stream())
                .forEach(name -> probe.afresh(steps -> {
                    Key key = probe.newKey();
                    steps.create(key);
                    steps.play(probe.set(key, name, "Oslo").with(Demand.PARTIAL));
                    steps.read(key);
                }));
    }

    public void shareTheFirstState() {
        SHARED.forEach(name -> probe.afresh(steps -> {
            Key key = probe.newKey();
            Key sibling = key.withId(probe.newName());
            steps.create(sibling);
            steps.play(probe.change(Action.CREATE, key, name, Json.of("Oslo")));
            steps.read(sibling);
            steps.play(probe.remove(key, List.of(name)));
        }));
    }
}
