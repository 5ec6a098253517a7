package dev.turnproof.server.internal.http;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A method and a path, in which a segment such as <code>{sessionId}</code> stands for one percent-encoded id. */
public record Route(String method, String template, Consumer<Exchange> action) {

    public static String segment(String id) {
        return URLEncoder.encode(id, StandardCharsets.UTF_8).replace("+", "%20");
    }

    /** The ids in the path, if it is this route's. It is split before it is decoded, as an id may hold a slash. */
    public Optional<Map<String, String>> match(String rawPath) {
        String[] expected = template.split("/", -1);
        String[] given = rawPath.split("/", -1);
        if (expected.length != given.length) {
            return Optional.empty();
        }
        var ids = new HashMap<String, String>();
        for (int i = 0; i < given.length; i++) {
            if (expected[i].startsWith("{") && !given[i].isEmpty()) {
                ids.put(expected[i].substring(1, expected[i].length() - 1), decode(given[i]));
            } else if (!expected[i].equals(given[i])) {
                return Optional.empty();
            }
        }
        return Optional.of(ids);
    }

    private static String decode(String segment) {
        try {
            return URLDecoder.decode(segment.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw new Problem(ProblemCode.INVALID_REQUEST, "the path is not percent-encoded UTF-8");
        }
    }
}
