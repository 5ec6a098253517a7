package dev.turnproof.tck.internal.harness.evidence;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Says where two values first differ. Missing, surplus, misordered and changed each read differently. */
public final class Difference {
    private static final int CONTEXT = 12;

    private Difference() {}

    /** @param path what to call the value, such as "session" */
    public static Optional<String> between(String path, Json expected, Json observed) {
        if (expected.equals(observed)) {
            return Optional.empty();
        }
        if (expected instanceof JsonObject wanted && observed instanceof JsonObject found) {
            return ofObjects(path, wanted, found);
        }
        if (expected instanceof JsonArray wanted && observed instanceof JsonArray found) {
            return ofLists(path, wanted.items(), found.items());
        }
        if (expected instanceof JsonString wanted && observed instanceof JsonString found) {
            return Optional.of(ofTexts(path, wanted.value(), found.value()));
        }
        return Optional.of(path + " is " + Show.json(observed) + ", not " + Show.json(expected));
    }

    public static Optional<String> between(String path, byte[] expected, byte[] observed) {
        int at = Arrays.mismatch(expected, observed);
        if (at < 0) {
            return Optional.empty();
        }
        if (at == observed.length) {
            return Optional.of(path + " is cut to " + Show.count(at, "byte") + " of " + Show.number(expected.length));
        }
        return Optional.of(path + " has " + hex(observed, at) + " at byte " + at + ", not " + hex(expected, at));
    }

    private static String hex(byte[] bytes, int from) {
        return "[" + HexFormat.ofDelimiter(" ").formatHex(bytes, from, Math.min(bytes.length, from + 8)) + "]";
    }

    private static Optional<String> ofObjects(String path, JsonObject expected, JsonObject observed) {
        for (var field : expected.fields().entrySet()) {
            Json found = observed.get(field.getKey());
            if (found == null) {
                return Optional.of(field(path, field.getKey()) + " is missing; it was " + Show.json(field.getValue()));
            }
            if (!found.equals(field.getValue())) {
                return between(field(path, field.getKey()), field.getValue(), found);
            }
        }
        return observed.fields().entrySet().stream()
                .filter(field -> !expected.has(field.getKey()))
                .findFirst()
                .map(field ->
                        field(path, field.getKey()) + " should not be there, but is " + Show.json(field.getValue()));
    }

    private static String field(String path, String name) {
        return name.matches("[A-Za-z_]\\w{0,30}") ? path + "." + name : path + "[" + Show.text(name) + "]";
    }

    private static Optional<String> ofLists(String path, List<Json> expected, List<Json> observed) {
        int at = Arrays.mismatch(expected.toArray(), observed.toArray());
        String item = path + "[" + at + "]";
        String sizes =
                path + " has " + Show.count(observed.size(), "item") + ", not " + Show.number(expected.size()) + ": ";
        if (observed.size() < expected.size()) {
            return Optional.of(sizes + Show.json(expected.get(at)) + " is missing at " + at);
        }
        if (observed.size() > expected.size()) {
            return Optional.of(sizes + Show.json(observed.get(at)) + " is surplus at " + at);
        }
        if (new HashSet<>(expected).equals(new HashSet<>(observed))) {
            return Optional.of(path + " is out of order: " + item + " is " + Show.json(observed.get(at)) + ", not "
                    + Show.json(expected.get(at)));
        }
        return between(item, expected.get(at), observed.get(at));
    }

    private static String ofTexts(String path, String expected, String observed) {
        int at = Arrays.mismatch(expected.toCharArray(), observed.toCharArray());
        if (Math.max(expected.length(), observed.length()) <= 4 * CONTEXT) {
            return path + " is " + Show.text(observed) + ", not " + Show.text(expected);
        }
        if (at == observed.length()) {
            return path + " is cut to " + Show.count(at, "character") + " of " + Show.number(expected.length());
        }
        return path + " has " + around(observed, at) + " near character " + at + ", not " + around(expected, at);
    }

    /** Cuts between characters, since half a pair would read as damage. */
    private static String around(String text, int at) {
        return Show.text(text.substring(border(text, at - CONTEXT), border(text, at + CONTEXT)));
    }

    private static int border(String text, int near) {
        int at = Math.max(0, Math.min(text.length(), near));
        return at > 0 && Character.isSupplementaryCodePoint(text.codePointAt(at - 1)) ? at + 1 : at;
    }
}
