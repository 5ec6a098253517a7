package dev.turnproof.engine.internal.loop;

import dev.turnproof.api.message.Message;
import dev.turnproof.engine.internal.config.Sizes;
import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.Collectors;

/** Messages as one text of a bounded size, for the request that summarizes them. */
final class Excerpts {

    private static final int SHORTEST = 40;

    private Excerpts() {}

    /** The longest messages are shortened until it fits. If there are too many for that, the oldest are left out. */
    static String of(List<Message> messages, long tokens) {
        int most = (int) Math.min(Integer.MAX_VALUE, tokens * Sizes.ASCII_PER_TOKEN);
        List<String> lines = messages.stream()
                .map(message -> Sizes.clip(line(message), most))
                .toList();
        for (int limit = lines.stream().mapToInt(String::length).max().orElse(0);
                limit > SHORTEST;
                limit -= limit / 4) {
            List<String> clipped = clip(lines, limit);
            if (clipped.stream().mapToLong(Excerpts::cost).sum() <= tokens) {
                return String.join("\n", clipped);
            }
        }
        return firstAndNewest(clip(lines, SHORTEST), tokens);
    }

    /** The first line stays, because it is the opening prompt or an earlier summary. */
    private static String firstAndNewest(List<String> lines, long tokens) {
        var kept = new ArrayDeque<String>();
        long left = tokens - cost(lines.get(0));
        for (int i = lines.size() - 1; i > 0 && cost(lines.get(i)) <= left; i--) {
            left -= cost(lines.get(i));
            kept.addFirst(lines.get(i));
        }
        kept.addFirst(lines.get(0));
        return String.join("\n", kept);
    }

    private static List<String> clip(List<String> lines, int limit) {
        return lines.stream().map(line -> Sizes.clip(line, limit)).toList();
    }

    private static long cost(String line) {
        return Sizes.tokens(line) + 1;
    }

    private static String line(Message message) {
        return message.role() + ": " + message.text()
                + message.toolCalls().stream()
                        .map(call -> " [calls " + call.name() + " " + call.arguments() + "]")
                        .collect(Collectors.joining());
    }
}
