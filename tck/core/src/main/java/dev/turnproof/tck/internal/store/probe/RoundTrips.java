package dev.turnproof.tck.internal.store.probe;

import static dev.turnproof.tck.internal.store.call.SessionChange.field;
import static dev.turnproof.tck.internal.store.call.SessionChange.fields;
import static dev.turnproof.tck.internal.store.call.SessionChange.named;

import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.ingredient.Bytes;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.explorer.ingredient.Values;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.store.call.Samples;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.SessionChange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;

/** Stores values in every place that takes one, on every port and by every kind of write, and reads them back. */
public record RoundTrips(StoreProbe probe) {
    public RoundTrips(Trial trial) {
        this(new StoreProbe(trial));
    }

    public void checkValues(Values kind) {
        checkValues(kind.examples());
    }

    /** As values, as keys, and as a session's name and retention. */
    public void checkTexts(Texts kind) {
        checkValues(kind.examples().stream().<Json>map(Json::of).toList());
        checkValues(kind.examples().stream()
                .<Json>map(text -> JsonObject.EMPTY.with(text, 1))
                .toList());
        if (probe.has(Port.SESSIONS)) {
            kind.examples()
                    .forEach(text -> probe.afresh(fresh -> {
                        var sessions = new SessionProbe(fresh);
                        var stored = sessions.create("s", named(text), field("retention", text));
                        sessions.checkRead(stored);
                        sessions.checkRead(
                                sessions.update(sessions.update(stored), named(text), field("retention", text)));
                        sessions.append(sessions.create("appended"), named(text), field("retention", text));
                        sessions.checkList();
                    }));
        }
    }

    /** All at once, but for those outside the declared limits, which may each be refused. */
    public void checkValues(List<Json> values) {
        List<Json> admitted =
                values.stream().filter(probe.limits()::admitsRecord).toList();
        checkTogether(admitted);
        values.stream().filter(value -> !admitted.contains(value)).forEach(value -> checkTogether(List.of(value)));
    }

    private void checkTogether(List<Json> values) {
        if (!values.isEmpty()) {
            probe.afresh(fresh -> new RoundTrips(fresh).store(values));
        }
    }

    /** Leaves the values stored, for a rule that reads them again later. */
    public void store(List<Json> values) {
        var byName = new LinkedHashMap<String, Json>();
        values.forEach(value -> byName.put("field" + byName.size(), value));
        // A store may treat a record's own fields differently from what lies deeper.
        values.stream()
                .filter(JsonObject.class::isInstance)
                .forEach(value -> value.asObject().fields().forEach(byName::putIfAbsent));
        byName.keySet().removeAll(List.of("id", "seq"));
        store(JsonObject.of(byName), values);
    }

    /** @param own fields for each record itself, beside those that a store reads */
    public void store(JsonObject own, List<Json> items) {
        if (probe.has(Port.SESSIONS)) {
            probe.unlessDeclined(() -> inSession(own, items));
        }
        if (probe.has(Port.EVENTS)) {
            probe.unlessDeclined(() -> inEvents(own, items));
        }
        if (probe.has(Port.ARTIFACTS)) {
            var shelf = new ArtifactProbe(probe);
            probe.unlessDeclined(() -> shelf.put("a", own, Bytes.text("content")));
            shelf.put("later");
            shelf.checkRead("a");
            shelf.checkList();
        }
    }

    private void inSession(JsonObject own, List<Json> items) {
        var sessions = new SessionProbe(probe);
        JsonArray messages = JsonArray.of(
                items, item -> JsonObject.EMPTY.with("role", "user").with("text", item));
        SessionChange[] everywhere = {fields(own), field("history", messages), field("turns", JsonArray.of(items))};
        StoredSession created = seen(sessions.create("created", everywhere));
        StoredSession updated = seen(sessions.update(sessions.create("updated"), everywhere));
        StoredSession appended = seen(sessions.append(sessions.create("appended"), everywhere));

        // A later write carries the stored values along, or puts similar ones in their places.
        var shifted = new ArrayList<>(items);
        Collections.rotate(shifted, 1);
        seen(sessions.append(created, fields(shifted(own))));
        seen(sessions.update(
                updated,
                SessionChange.apply(updated.session(), fields(shifted(own)), field("turns", JsonArray.of(shifted)))));
        seen(sessions.update(appended, SessionChange.apply(appended.session(), named("renamed"))));
    }

    private StoredSession seen(StoredSession stored) {
        probe.play(new SessionCall.Read(stored.id()));
        probe.play(new SessionCall.Read(stored.id(), true));
        return stored;
    }

    /** Each field has the value of the one before it. */
    private static JsonObject shifted(JsonObject own) {
        var values = new ArrayList<>(own.fields().values());
        Collections.rotate(values, 1);
        return JsonObject.of(List.copyOf(own.fields().keySet()), values.toArray(Json[]::new));
    }

    private void inEvents(JsonObject own, List<Json> items) {
        var log = new LogProbe(probe);
        var events = new ArrayList<>(List.of(new StoredEvent(own.with("seq", 1))));
        items.forEach(item -> events.add(Samples.event(events.size() + 1L, item)));
        log.append(events);
        log.checkRead();
        log.appendAndClose(1);
        log.checkRead(1, Limits.EVENT_PAGE);
    }
}
