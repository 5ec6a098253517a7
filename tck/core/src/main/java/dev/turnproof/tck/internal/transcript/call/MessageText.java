package dev.turnproof.tck.internal.transcript.call;

import dev.turnproof.api.message.Message;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.transcript.Entry;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Words lists of messages. */
public final class MessageText {
    /** The metadata that the rules put on a message. */
    public static final String SIGNATURE = "signature";

    private static final int MOST_SHOWN = 6;

    private MessageText() {}

    public static String of(List<Entry> entries) {
        return some(entries, entry -> of(entry.message()), "message");
    }

    public static <T> String some(List<T> items, Function<T, String> show, String noun) {
        if (items.size() <= MOST_SHOWN) {
            return items.stream().map(show).collect(Collectors.joining(", ", "[", "]"));
        }
        return "[" + show.apply(items.get(0)) + " ... " + show.apply(items.get(items.size() - 1)) + "] ("
                + Show.count(items.size(), noun) + ")";
    }

    private static String of(Message message) {
        var shown = new StringBuilder(message.role() + " " + Show.text(message.text()));
        message.toolCalls().forEach(call -> shown.append(" calling ").append(Show.visible(call.name())));
        if (message.metadata().has(SIGNATURE)) {
            shown.append(" with a signature");
        }
        Set<String> parts = FrameworkModel.partsOf(message).fields().keySet();
        if (!parts.isEmpty()) {
            shown.append(" with ")
                    .append(parts.size() > 3 ? Show.count(parts.size(), "part") : String.join(" and ", parts));
        }
        return shown.toString();
    }
}
