package dev.turnproof.tck.internal.transcript.call;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Traits;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Words calls and replies with the names of the store's own interface. */
public record Wording(Traits traits, Aliases aliases) {
    /** The metadata that the rules put on a message. */
    public static final String SIGNATURE = "signature";

    private static final int MOST_SHOWN = 6;
    private static final int LONGEST_ERROR = 300;

    public String of(Call call) {
        String method = traits.method(call.action());
        boolean scoped =
                !call.key().scope().isEmpty() && (traits.scopeGuardsAccess() || call.action() == Action.CREATE);
        String key = (scoped ? scope(call.key()) + ", " : "") + id(call.key().id());
        String entries = entries(call.entries());
        return switch (call.action()) {
            case LOAD, DELETE, CREATE, HOLD, VERSION, ARCHIVED -> method + "(" + key + ")";
            case SAVE, APPEND -> method + "(" + key + ", " + entries + ")";
            case LIST -> method + "(" + scope(call.key()) + ")";
            case LATEST -> method + "(" + key + ", last " + call.number() + ")";
            case PAGES -> method + "(" + key + ", in pages of " + call.number() + ")";
            case APPEND_HELD -> method + "(copy " + call.number() + ", " + entries + ")";
            case SAVE_IF -> method + "(" + key + ", " + entries + ", version " + call.number() + ")";
            case LOAD_AND_SPOIL -> method + "(" + key + "), then empty the result without saving";
            case SAVE_AND_SPOIL -> method + "(" + key + ", " + entries + "), then empty that list";
        };
    }

    public String of(Call call, Reply reply) {
        String error = reply.error();
        if (error != null) {
            String line = error.replaceAll("\\s+", " ");
            // Drivers quote the statement first and give the reason last.
            return line.length() <= LONGEST_ERROR
                    ? line
                    : line.substring(0, LONGEST_ERROR / 3) + " ... "
                            + line.substring(line.length() - LONGEST_ERROR * 2 / 3);
        }
        return switch (call.action()) {
            case LOAD, LATEST, PAGES, ARCHIVED -> entries(reply.entries());
            case LIST -> some(reply.ids(), this::id, "id");
            case HOLD -> "copy " + reply.value();
            case VERSION, SAVE_IF -> reply.value().toString();
            case DELETE, SAVE, APPEND, CREATE, APPEND_HELD, LOAD_AND_SPOIL, SAVE_AND_SPOIL -> "ok";
        };
    }

    public String entries(List<Entry> entries) {
        return some(entries, entry -> message(entry.message()), "message");
    }

    private static <T> String some(List<T> items, Function<T, String> show, String noun) {
        if (items.size() <= MOST_SHOWN) {
            return items.stream().map(show).collect(Collectors.joining(", ", "[", "]"));
        }
        return "[" + show.apply(items.get(0)) + " ... " + show.apply(items.get(items.size() - 1)) + "] ("
                + Show.count(items.size(), noun) + ")";
    }

    private static String message(Message message) {
        var shown = new StringBuilder(message.role() + " " + Show.text(message.text()));
        for (ToolCall call : message.toolCalls()) {
            shown.append(" calling ").append(Show.visible(call.name()));
        }
        if (message.metadata().has(SIGNATURE)) {
            shown.append(" with a signature");
        }
        return shown.toString();
    }

    public String id(String id) {
        return Show.text(aliases.shorten(id, "id"));
    }

    private String scope(Key key) {
        return IntStream.range(0, key.scope().size())
                .mapToObj(part -> Show.text(aliases.shorten(
                        key.scope().get(part), traits.scopeParts().get(part))))
                .collect(Collectors.joining(", "));
    }
}
