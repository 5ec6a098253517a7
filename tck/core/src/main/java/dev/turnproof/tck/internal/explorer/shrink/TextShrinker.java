package dev.turnproof.tck.internal.explorer.shrink;

import dev.turnproof.tck.internal.harness.evidence.Show;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes a text as plain as a failure allows, and notes what is left as a need.
 *
 * @param noun what to call it, such as "session id"
 */
public record TextShrinker(Experiments<?> experiments, String noun) {
    public static final String PLAIN = "a";

    /** For a text that only has to differ from its neighbour. */
    static final String OTHER_PLAIN = "b";

    private static final int SHORT = 36;
    private static final String FILLER = "abcdefghijklmnopqrstuvwxyz0123456789A";

    public TextShrinker(Experiments<?> experiments) {
        this(experiments, "text");
    }

    /** Repeats, so that a saved case packs well. Its period is prime, so that a misplaced chunk still shows. */
    public static String filler(int length) {
        return FILLER.repeat(length / FILLER.length() + 1).substring(0, length);
    }

    /** @param test keeps the text if the case still fails with it */
    public String shrink(String text, Predicate<String> test) {
        if (text.equals(PLAIN) || test.test(PLAIN)) {
            return PLAIN;
        }
        if (!experiments.hasTime()) {
            text.codePoints()
                    .distinct()
                    .mapToObj(Character::toString)
                    .map(TextShrinker::kindOf)
                    .distinct()
                    .forEach(kind -> experiments.need(new Need(Need.Sort.VALUE, kind)));
            if (text.isEmpty() || text.length() > SHORT) {
                experiments.need(new Need(Need.Sort.SIZE, text.isEmpty() ? kindOf(text) : sizeKey()));
            }
            return text;
        }
        if (text.equals(OTHER_PLAIN) || test.test(OTHER_PLAIN)) {
            return OTHER_PLAIN;
        }
        if (text.length() > 1 && (text.getBytes(StandardCharsets.UTF_8).length > SHORT)) {
            int bytes = text.getBytes(StandardCharsets.UTF_8).length;
            if (test.test(filler(bytes))) {
                return shortest(bytes, test);
            }
        }
        var counted = new ArrayList<Reduction.Threshold>();
        List<Integer> kept = Reduction.fewest(
                text.codePoints().boxed().toList(), some -> !some.isEmpty() && test.test(join(some)), counted::add);
        String shrunk = kept.size() == 1 ? commonest(join(kept), test) : join(kept);
        if (kept.size() > SHORT) {
            counted.forEach(size -> needSize(size.words("character")));
            shrunk.codePoints()
                    .filter(c -> c > '~')
                    .findFirst()
                    .ifPresent(c -> experiments.need(new Need(Need.Sort.VALUE, "characters beyond ASCII")));
        } else {
            experiments.needWord(
                    shrunk,
                    new Need(
                            Need.Sort.VALUE,
                            kindOf(shrunk),
                            shrunk.isEmpty() ? "an empty text" : "the " + noun + " " + Show.text(shrunk)));
        }
        return shrunk;
    }

    /** For a case that is known to fail with a filler of that length. */
    String shortest(int fails, Predicate<String> test) {
        var size = Reduction.least(1, fails, length -> test.test(filler(length)));
        needSize(size.words("character"));
        return filler(size.fails());
    }

    private String sizeKey() {
        return noun.endsWith("id") ? "long ids" : "a large record";
    }

    private void needSize(String words) {
        experiments.need(new Need(Need.Sort.SIZE, sizeKey(), "a " + noun + " of " + words));
    }

    /** One defect spoils many characters. Its cases are alike once each has the commonest of them. */
    private static String commonest(String character, Predicate<String> test) {
        int c = character.codePointAt(0);
        Stream<String> commoner = Stream.concat(
                Character.isWhitespace(c) || Character.isSpaceChar(c) || Character.isISOControl(c)
                        ? Stream.of(" ", "\n", "\u0001")
                        : Stream.empty(),
                c > '~' ? Stream.of("\u00e9", "\u5c0d", "\ud83d\ude42") : Stream.empty());
        return commoner.takeWhile(other -> !other.equals(character))
                .filter(test)
                .findFirst()
                .orElse(character);
    }

    static String kindOf(String text) {
        int odd = text.codePoints()
                .filter(c -> c > '~' || !Character.isLetterOrDigit(c))
                .max()
                .orElse('a');
        if (text.isEmpty()) {
            return "an empty text";
        }
        if (odd == 0 || Character.getType(odd) == Character.SURROGATE) {
            return odd == 0 ? "U+0000" : "half a surrogate pair";
        }
        if (odd > '~') {
            return odd > Character.MAX_VALUE ? "characters beyond U+FFFF" : "characters beyond ASCII";
        }
        if (odd <= ' ') {
            return odd == ' ' || odd == '\t'
                    ? "spaces"
                    : odd == '\n' || odd == '\r' ? "line breaks" : "control characters";
        }
        return text.length() <= 2 && odd != 'a' ? "punctuation" : "a particular text";
    }

    private static String join(List<Integer> codePoints) {
        return new String(codePoints.stream().mapToInt(Integer::intValue).toArray(), 0, codePoints.size());
    }
}
