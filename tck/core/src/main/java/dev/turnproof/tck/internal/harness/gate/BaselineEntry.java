package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.evidence.Signature;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of a baseline.
 *
 * @param line counted from 0
 * @param name a rule's id, or for a {@link Kind#FAMILY} its name
 * @param key a finding's signature or a story's title, and otherwise empty
 */
record BaselineEntry(int line, Kind kind, String name, String key, String reason) {
    static final String PLACEHOLDER = "Not yet explained";

    private static final String SEPARATORS = "[\\h:;,=#\\-\u2013\u2014]*";
    private static final Pattern NAMED = Pattern.compile("([^\\h:;,=#]+)" + SEPARATORS + "(.*)", Pattern.DOTALL);
    private static final Pattern KEY_BEGUN = Pattern.compile("(?i)(finding|story)\\h+[\"'\u201c\u2018]");
    private static final Pattern KEYED = Pattern.compile(
            "(?i)(finding|story)\\h+(\"(?:[^\"\\\\]++|\\\\.)*+\")" + SEPARATORS + "(.*)", Pattern.DOTALL);

    /** What a line accepts. */
    enum Kind {
        RULE,
        FINDING,
        STORY,
        FAMILY
    }

    /** @param where the start of a message about this line */
    static BaselineEntry parse(int line, String text, String where, Collection<RuleInfo> ofSubject) {
        Matcher named = NAMED.matcher(text);
        String name = named.matches() ? named.group(1) : text;
        boolean family = Family.named(name).isPresent();
        if (!family) {
            KnownRules.require(name, ofSubject, where, List.of());
        }
        BaselineEntry entry = !family && KEY_BEGUN.matcher(named.group(2)).lookingAt()
                ? keyed(line, name, named.group(2), where)
                : new BaselineEntry(line, family ? Kind.FAMILY : Kind.RULE, name, "", named.group(2));
        if (entry.reason().isBlank()) {
            throw new CannotRunException(
                    where + " gives no reason. After " + name + ", say why its failure is accepted.");
        }
        return entry;
    }

    private static BaselineEntry keyed(int line, String name, String rest, String where) {
        Matcher keyed = KEYED.matcher(rest);
        try {
            if (keyed.matches()) {
                Kind kind = Kind.valueOf(keyed.group(1).toUpperCase(Locale.ROOT));
                return new BaselineEntry(
                        line, kind, name, Json.parse(keyed.group(2)).asString(), keyed.group(3));
            }
        } catch (JsonException e) {
            // The advice below says more than the parser's message.
        }
        throw new CannotRunException(
                where
                        + " must have its signature or title between straight double quotes, with \\ before any \" or \\ in it.");
    }

    /** The start of the narrowest line that accepts this result. */
    static String start(RuleResult result) {
        return result.rule().id()
                + result.evidence()
                        .diagnosis()
                        .map(diagnosis -> " finding " + Json.of(diagnosis.signature()))
                        .or(() -> result.story().map(story -> " story " + Json.of(story.title())))
                        .orElse("");
    }

    boolean isPlaceholder() {
        return reason.regionMatches(true, 0, PLACEHOLDER, 0, PLACEHOLDER.length());
    }

    boolean names(RuleResult result) {
        return name.equalsIgnoreCase(result.rule().id());
    }

    /** A finding is known by its signature, whichever rule meets it. */
    boolean isFindingOf(RuleResult result) {
        return kind == Kind.FINDING
                && result.evidence()
                        .diagnosis()
                        .filter(found -> Signature.explains(key, found.signature()))
                        .isPresent();
    }

    boolean isStoryOf(RuleResult result) {
        return kind == Kind.STORY
                && names(result)
                && result.story().filter(story -> story.title().equals(key)).isPresent();
    }
}
