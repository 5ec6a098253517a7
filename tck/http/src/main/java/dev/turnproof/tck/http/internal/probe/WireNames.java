package dev.turnproof.tck.http.internal.probe;

import dev.turnproof.client.internal.Paths;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Short names, such as s1 and r2, for the ids in a history. */
final class WireNames {

    private final Map<String, String> names = new LinkedHashMap<>();

    synchronized String add(String prefix, String id) {
        long earlier =
                names.values().stream().filter(name -> name.startsWith(prefix)).count();
        names.putIfAbsent(Paths.encode(id), prefix + (earlier + 1));
        return id;
    }

    synchronized String shorten(String call) {
        return Pattern.compile("(?<=[ /])[^ /?]+")
                .matcher(call)
                .replaceAll(word -> Matcher.quoteReplacement(names.getOrDefault(word.group(), word.group())));
    }
}
