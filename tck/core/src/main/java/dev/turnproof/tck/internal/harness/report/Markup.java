package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.internal.harness.evidence.Show;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A piece of HTML or XML. Text gets into one only by being escaped. */
final class Markup {
    static final Markup NONE = new Markup("");

    private final String source;

    private Markup(String source) {
        this.source = source;
    }

    /** @param template a constant, in which each {@code %s} takes markup as it is and any other value as text */
    static Markup of(String template, Object... values) {
        Object[] safe = Arrays.stream(values)
                .map(value -> value instanceof Markup ? value : escape(String.valueOf(value)))
                .toArray();
        return new Markup(String.format(Locale.ROOT, template, safe));
    }

    static <T> Markup each(Collection<T> items, Function<T, Markup> markup) {
        return new Markup(items.stream().map(markup).map(Markup::toString).collect(Collectors.joining("\n")));
    }

    /** XML has no way to write most control characters, so they become visible escapes. */
    private static String escape(String text) {
        return Show.visible(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    @Override
    public String toString() {
        return source;
    }
}
