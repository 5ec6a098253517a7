package dev.turnproof.tck.internal.runtime.generated;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Mix;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.script.StreamShape;
import dev.turnproof.tck.runtime.Feature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** The dimensions of one session's part in a generated conversation. The first value of each is the plain one. */
public final class ConversationIngredients {
    /** What is done to the session at the chosen point of its turn. */
    public enum Command {
        NOTHING,
        NEW_PROMPT,
        REPEAT,
        REUSED_REQUEST_ID,
        APPROVE,
        DENY,
        CANCEL,
        DELETE;

        @Override
        public String toString() {
            return words(this);
        }
    }

    public enum Manner {
        ONCE,
        TWICE,
        TWICE_AT_ONCE,
        /** At the same instant as the release or the answer that moves the turn on. */
        AS_THE_TURN_GOES_ON,
        /** Followed by a prompt, before the turn is moved on. */
        THEN_A_PROMPT;

        /** Whether no two calls begin at the same instant. */
        public boolean isInTurn() {
            return this != TWICE_AT_ONCE && this != AS_THE_TURN_GOES_ON;
        }

        @Override
        public String toString() {
            return words(this);
        }
    }

    /** Calls that must change nothing, and are made whenever the session rests. */
    public enum Noise {
        NONE,
        READS,
        REPEATS,
        STRANGERS;

        @Override
        public String toString() {
            return words(this);
        }
    }

    /** What else the replies with calls hold. */
    enum Company {
        NONE,
        TEXT,
        LOOKUP_BEFORE,
        TEXT_AND_LOOKUP_AFTER,
        LOOKUP_A_STEP_BEFORE,
        TWELVE_LOOKUPS_A_STEP_BEFORE;

        @Override
        public String toString() {
            return words(this);
        }
    }

    private static final String LONG_TEXT = "70,000 characters";

    public static final Ingredient<TurnPoint> POINT = Ingredient.of("point", List.of(TurnPoint.values()));
    public static final Ingredient<Command> COMMAND = Ingredient.of("command", List.of(Command.values()));
    public static final Ingredient<Manner> MANNER = Ingredient.of("manner", List.of(Manner.values()));
    public static final Ingredient<Noise> NOISE = Ingredient.of("noise", List.of(Noise.values()));
    public static final Ingredient<Noise> OWNERS_NOISE = NOISE.where(noise -> noise != Noise.STRANGERS);
    static final Ingredient<ConversationCall.Actor> STRANGER = Ingredient.of(
            "stranger",
            List.of(
                    ConversationCall.Actor.STRANGER,
                    ConversationCall.Actor.LOOKALIKE_IN_CASE,
                    ConversationCall.Actor.LOOKALIKE_IN_PUNCTUATION));
    public static final Ingredient<Boolean> ELSEWHERE = Ingredient.of("other instance", List.of(false, true));
    public static final Ingredient<Boolean> REUSED_CALL_IDS = Ingredient.of("reused call ids", List.of(false, true));
    public static final Ingredient<?> ANY_COMPANY = Ingredient.of("company", List.of(Company.values()))
            .withCostly(company -> company == Company.TWELVE_LOOKUPS_A_STEP_BEFORE);
    public static final Ingredient<?> COMPANY =
            ANY_COMPANY.where(company -> company != Company.TWELVE_LOOKUPS_A_STEP_BEFORE);
    public static final Ingredient<?> MISHAP = Ingredient.of("mishap", List.of(PlannedReply.Mishap.values()));
    /** A turn that fails honestly on CRLF breaks no invariant, so that framing has a rule of its own. */
    public static final Ingredient<StreamShape> SHAPE = Ingredient.of(
            "stream",
            Arrays.stream(StreamShape.values())
                    .filter(shape -> shape.keepsReply() && shape != StreamShape.LOOSE_FRAMING)
                    .toList());

    public static final Ingredient<Integer> EARLIER_TURNS =
            Ingredient.of("earlier turns", List.of(0, 1, 2, 7)).withCostly(turns -> turns > 2);

    /** U+0000 and half a surrogate pair are left out, since an honest runtime may refuse what its database cannot hold. */
    public static final Ingredient<String> TEXT = Ingredient.of(
                    "text",
                    Stream.of(
                                    Stream.of("plain"),
                                    Stream.of(
                                                    Texts.EMOJI,
                                                    Texts.SCRIPTS,
                                                    Texts.UNNORMALISED,
                                                    Texts.SPACES,
                                                    Texts.LINE_BREAKS,
                                                    Texts.INVISIBLE,
                                                    Texts.ESCAPES,
                                                    Texts.LOOKALIKES)
                                            .map(ConversationIngredients::words),
                                    Stream.of(LONG_TEXT))
                            .flatMap(kinds -> kinds)
                            .toList())
            .withCostly(LONG_TEXT::equals);

    private ConversationIngredients() {}

    /** Every example of its kind that the subject admits, in a random order. */
    static String text(Mix mix, DeclaredLimits limits, Random random) {
        if (mix.get(TEXT).equals(LONG_TEXT)) {
            return Texts.partlyChinese(90_000, random);
        }
        var examples = new ArrayList<>(Arrays.stream(Texts.values())
                .filter(kind -> words(kind).equals(mix.get(TEXT)))
                .flatMap(kind -> kind.examples().stream())
                .filter(limits::admitsText)
                .filter(text -> text.length() < 40)
                .toList());
        Collections.shuffle(examples, random);
        return String.join("", examples);
    }

    /** The ingredient without the values that the runtime does not claim to stand. */
    static <T> Ingredient<T> fitted(Ingredient<T> ingredient, RuntimeProbe probe) {
        return ingredient.where(value -> {
            if (value instanceof TurnPoint point) {
                return point.isWithinReachOf(probe);
            }
            if (value instanceof Command command) {
                return switch (command) {
                    case REPEAT, REUSED_REQUEST_ID -> probe.has(Feature.REQUEST_IDS);
                    case APPROVE, DENY -> probe.has(Feature.APPROVALS) || probe.has(Feature.QUESTIONS);
                    case CANCEL -> probe.has(Feature.CANCEL);
                    case DELETE -> probe.canDelete();
                    case NOTHING, NEW_PROMPT -> true;
                };
            }
            if (PlannedReply.Mishap.TOOL_FAILS.equals(value)
                    || (value instanceof Company company && company.name().contains("LOOKUP"))) {
                return probe.has(Feature.TOOLS);
            }
            return !ingredient.equals(ELSEWHERE) || value.equals(false) || probe.has(Capability.SHARED);
        });
    }

    private static String words(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
