package dev.turnproof.tck.internal.transcript.state;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.call.TranscriptReply;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.internal.transcript.framework.SessionStates;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Key;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The values of one app by their owners: nobody for the app's own, a user, or a user and a session. */
final class SessionStateSpec implements Spec<Map<List<String>, JsonObject>, TranscriptCall, TranscriptReply> {
    @Override
    public String key(TranscriptCall call) {
        return call.key().scope().get(0);
    }

    @Override
    public Map<List<String>, JsonObject> initial(TranscriptCall call) {
        return Map.of();
    }

    @Override
    public Optional<Map<List<String>, JsonObject>> step(
            Map<List<String>, JsonObject> state, TranscriptCall call, TranscriptReply reply) {
        if (reply.isFailure()) {
            return call.demand() == Demand.REFUSABLE ? Optional.of(state) : Optional.empty();
        }
        Map<List<String>, JsonObject> next = stepUnseen(state, call);
        boolean shows = call.action() == Action.STATE || call.demand().showsCopy();
        return Optional.of(next).filter(after -> !shows || due(after, call).equals(reply.value()));
    }

    @Override
    public Map<List<String>, JsonObject> stepUnseen(Map<List<String>, JsonObject> state, TranscriptCall call) {
        if (call.demand() == Demand.PARTIAL) {
            return state;
        }
        var next = new HashMap<>(state);
        if (call.action() == Action.DELETE) {
            next.remove(owner(call.key(), ""));
            next.remove(counter(call.key()));
        } else if (call.writes() && call.action() != Action.CREATE) {
            next.put(
                    counter(call.key()),
                    JsonObject.EMPTY.with(SessionStates.MESSAGES, messages(state, call.key()) + 1));
        }
        call.entries()
                .forEach(entry -> entry.message()
                        .metadata()
                        .without(FrameworkModel.KEY)
                        .fields()
                        .forEach((name, value) -> {
                            JsonObject held = next.getOrDefault(owner(call.key(), name), JsonObject.EMPTY);
                            boolean gone = value == JsonLiteral.NULL || name.startsWith("temp:");
                            next.put(owner(call.key(), name), gone ? held.without(name) : held.with(name, value));
                        }));
        return next;
    }

    private static List<String> owner(Key key, String name) {
        String user = key.scope().get(1);
        return name.startsWith("app:") ? List.of() : name.startsWith("user:") ? List.of(user) : List.of(user, key.id());
    }

    private static List<String> counter(Key key) {
        return List.of(key.scope().get(1), key.id(), SessionStates.MESSAGES);
    }

    private static long messages(Map<List<String>, JsonObject> state, Key key) {
        return state.getOrDefault(counter(key), JsonObject.EMPTY)
                .optional(SessionStates.MESSAGES, Json::asLong)
                .orElse(0L);
    }

    private static JsonObject due(Map<List<String>, JsonObject> state, TranscriptCall call) {
        JsonObject values = visible(state, call.key());
        return call.demand() == Demand.COUNTED
                ? values.with(SessionStates.MESSAGES, messages(state, call.key()))
                : values;
    }

    private static JsonObject visible(Map<List<String>, JsonObject> state, Key key) {
        var all = new LinkedHashMap<String, Json>();
        Stream.of("app:", "user:", "")
                .forEach(prefix -> all.putAll(
                        state.getOrDefault(owner(key, prefix), JsonObject.EMPTY).fields()));
        return JsonObject.of(all);
    }

    @Override
    public Mismatch mismatch(Map<List<String>, JsonObject> state, TranscriptCall call, TranscriptReply reply) {
        if (reply.isFailure()) {
            return new Mismatch(MismatchKind.ERROR, "success", reply.reason());
        }
        JsonObject due = due(stepUnseen(state, call), call);
        JsonObject shown = reply.value().asObject();
        boolean foreign = shown.fields().entrySet().stream()
                .filter(field -> !field.getValue().equals(due.get(field.getKey())))
                .anyMatch(field -> state.values().stream()
                        .anyMatch(held -> field.getValue().equals(held.get(field.getKey()))));
        return new Mismatch(
                foreign ? MismatchKind.FOREIGN : MismatchKind.between(names(due), names(shown)),
                Show.json(due),
                Difference.between("state", due, shown).orElse(""));
    }

    private static List<String> names(JsonObject state) {
        return state.fields().keySet().stream().sorted().toList();
    }

    @Override
    public boolean writes(TranscriptCall call) {
        return call.writes();
    }

    @Override
    public boolean isError(TranscriptReply reply) {
        return reply.isFailure();
    }

    @Override
    public boolean mayFailBesideOthers(TranscriptCall call) {
        return call.demand() == Demand.REFUSABLE;
    }

    @Override
    public List<TranscriptCall> readsAfter(List<TranscriptCall> writes, Map<List<String>, JsonObject> state) {
        return List.of();
    }
}
