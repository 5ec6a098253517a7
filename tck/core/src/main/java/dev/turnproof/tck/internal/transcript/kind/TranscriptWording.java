package dev.turnproof.tck.internal.transcript.kind;

import dev.turnproof.tck.internal.explorer.plan.FreshNames;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.MessageText;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.call.TranscriptReply;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Traits;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Words calls and replies with the names of the store's own interface. Random names become "id1", "user1" and so on. */
final class TranscriptWording implements Wording<TranscriptCall, TranscriptReply> {

    private final Traits traits;
    private final Map<String, FreshNames> shortNames = new HashMap<>();

    TranscriptWording(Traits traits) {
        this.traits = traits;
    }

    @Override
    public String call(TranscriptCall call) {
        String method = traits.method(call.action());
        if (call.action() == Action.LIST) {
            return method + "(" + owner(call.key()) + ")";
        }
        boolean scoped =
                !call.key().scope().isEmpty() && (traits.scopeGuardsAccess() || call.action() == Action.CREATE);
        String key =
                (scoped ? owner(call.key()) + ", " : "") + name("id", call.key().id());
        String entries = MessageText.of(call.entries());
        return method
                + switch (call.action()) {
                    case SAVE, APPEND -> "(" + key + ", " + entries + ")";
                    case CREATE, CHANGE_STATE ->
                        "(" + key
                                + call.entries().stream()
                                        .map(entry -> ", state "
                                                + Show.json(entry.message().metadata()))
                                        .collect(Collectors.joining())
                                + ")";
                    case LATEST -> "(" + key + ", last " + call.number() + ")";
                    case SINCE -> "(" + key + ", after " + Instant.ofEpochMilli(call.number()) + ")";
                    case PAGES -> "(" + key + ", in pages of " + call.number() + ")";
                    case APPEND_HELD -> "(copy " + call.number() + ", " + entries + ")";
                    case SAVE_IF -> "(" + key + ", " + entries + ", version " + call.number() + ")";
                    case LOAD_AND_SPOIL -> "(" + key + "), then empty the result without saving";
                    case SAVE_AND_SPOIL -> "(" + key + ", " + entries + "), then empty that list";
                    default -> "(" + key + ")";
                }
                + switch (call.demand()) {
                    case TRIMMED -> ", last " + Demand.FEW + " only";
                    case SHOWN -> ", then look at the caller's session";
                    case PARTIAL -> " as partial, then look at the caller's session";
                    case UNNAMED ->
                        ", with the id " + (call.number() == 0 ? "null" : "empty") + " for the store to choose";
                    default -> "";
                };
    }

    @Override
    public String reply(TranscriptCall call, TranscriptReply reply) {
        if (reply.isFailure()) {
            return reply.reason();
        }
        return switch (call.action()) {
            case LOAD, LATEST, SINCE, PAGES, ARCHIVED -> MessageText.of(reply.entries());
            case APPEND -> call.demand().showsCopy() ? MessageText.of(reply.entries()) : "ok";
            case FIND -> reply.isAccepted() ? "a session" : "nothing";
            case LIST -> MessageText.some(reply.ids(), id -> name("id", id), "id");
            case HOLD -> "copy " + call.number();
            default -> reply.equals(TranscriptReply.DONE) ? "ok" : Show.json(reply.value());
        };
    }

    @Override
    public String area(TranscriptCall call) {
        return call.action() == Action.CREATE ? "new transcripts" : "transcripts";
    }

    /** One defect often spoils every way to write, so the ways and the create before them count as one. */
    @Override
    public String verb(TranscriptCall call) {
        return switch (call.action()) {
            case DELETE, LIST -> call.action().name().toLowerCase(Locale.ROOT);
            case LATEST, SINCE, PAGES -> "partial read";
            case STATE -> "state read";
            default -> call.writes() ? "write" : "read";
        };
    }

    private String owner(Key key) {
        return IntStream.range(0, key.scope().size())
                .mapToObj(
                        part -> name(traits.scopeParts().get(part), key.scope().get(part)))
                .collect(Collectors.joining(", "));
    }

    private synchronized String name(String noun, String name) {
        return Show.text(shortNames.computeIfAbsent(noun, FreshNames::shortened).apply(name));
    }
}
