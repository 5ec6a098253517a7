package dev.turnproof.tck.internal.runtime.rules;

import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.ANY_COMPANY;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.COMPANY;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.EARLIER_TURNS;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.ELSEWHERE;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.MANNER;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.MISHAP;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.NOISE;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.OWNERS_NOISE;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.REUSED_CALL_IDS;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.SHAPE;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.TEXT;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Interlude;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.Command;
import dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.Manner;
import dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.Noise;
import dev.turnproof.tck.internal.runtime.generated.Conversations;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.runtime.Feature;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Generated conversations. Each rule crosses other ingredients, and all are judged alike. */
public interface ConversationRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-180",
            text =
                    "Whatever the text, the stream and the mix of text and calls, each turn sees what the earlier ones said.",
            cause = "text or calls that are changed on their way from the stream to the history",
            phase = Phase.RACE,
            since = 2)
    default void generatedHistoriesHold(Conversations conversations) {
        conversations.atEveryPoint(
                Interlude.NOTHING,
                List.of(Command.NOTHING, Command.NEW_PROMPT, Command.APPROVE),
                TEXT,
                SHAPE,
                ANY_COMPANY,
                REUSED_CALL_IDS,
                EARLIER_TURNS,
                MISHAP);
    }

    @Tag("history")
    @Rule(
            id = "HIST-181",
            text = "However many turns a session has had, the model sees the newest in order.",
            cause = "a page size, a numbering or a cache that a long session outgrows",
            phase = Phase.VOLUME,
            since = 2)
    default void longConversationsHold(Conversations conversations) {
        conversations.once(
                EARLIER_TURNS.taking(List.of(conversations.runtime().effort().pick(14, 55, 260))),
                REUSED_CALL_IDS.taking(List.of(true)));
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-180",
            text =
                    "At no point of a turn can another scope see or change it, with any of its ids, before or after a restart.",
            cause =
                    "a lookup by a question id, a request id or a cursor alone, or one that forgets the scope after a restart",
            phase = Phase.RACE,
            since = 2)
    default void generatedStrangersChangeNothing(Conversations conversations) {
        conversations.runtime().require(Feature.SCOPES);
        Ingredient<Noise> strangers = NOISE.taking(List.of(Noise.STRANGERS));
        conversations.atEveryPoint(Interlude.NOTHING, List.of(Command.NOTHING), strangers, REUSED_CALL_IDS);
        if (conversations.runtime().has(Capability.DURABLE)) {
            conversations.atEveryPoint(
                    Interlude.RESTART, List.of(Command.NOTHING, Command.APPROVE), strangers, REUSED_CALL_IDS);
        }
        conversations.withLookalikes();
    }

    @Tag("revision")
    @Rule(
            id = "REV-180",
            text =
                    "At every point of a turn, a prompt or an answer that is new, repeated or stale loses nothing and runs nothing twice.",
            cause = "a command that is applied to whatever is open, and not to what it names",
            phase = Phase.RACE,
            since = 2)
    default void generatedRepeatsHold(Conversations conversations) {
        conversations.atEveryPoint(
                Interlude.NOTHING,
                List.of(Command.NEW_PROMPT, Command.REPEAT, Command.REUSED_REQUEST_ID, Command.APPROVE),
                MANNER.where(Manner::isInTurn),
                NOISE.taking(List.of(Noise.NONE, Noise.REPEATS)),
                ELSEWHERE,
                COMPANY,
                MISHAP,
                REUSED_CALL_IDS);
    }

    @Tag("revision")
    @Rule(
            id = "REV-181",
            text =
                    "At every point of a turn, commands that come at the same instant, through one instance or two, lose nothing and run nothing twice.",
            cause = "a command that is checked and applied in two steps",
            phase = Phase.RACE,
            since = 2)
    default void generatedRacesHold(Conversations conversations) {
        conversations.runtime().require(Capability.CONCURRENT);
        conversations.atEveryPoint(
                Interlude.NOTHING,
                List.of(
                        Command.NEW_PROMPT,
                        Command.REPEAT,
                        Command.APPROVE,
                        Command.DENY,
                        Command.CANCEL,
                        Command.DELETE),
                MANNER.where(manner -> !manner.isInTurn()),
                ELSEWHERE,
                COMPANY);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-180",
            text = "A restart at any point at which a turn waits or has ended changes nothing.",
            cause = "state that lives only in memory, or comes back from storage in another form",
            phase = Phase.KILL,
            since = 2)
    default void generatedRestartsChangeNothing(Conversations conversations) {
        conversations.runtime().require(Capability.DURABLE);
        conversations.atEveryPoint(
                Interlude.RESTART,
                List.of(
                        Command.NEW_PROMPT,
                        Command.REPEAT,
                        Command.REUSED_REQUEST_ID,
                        Command.APPROVE,
                        Command.DENY,
                        Command.CANCEL,
                        Command.DELETE),
                OWNERS_NOISE,
                COMPANY,
                MISHAP,
                TEXT,
                REUSED_CALL_IDS,
                EARLIER_TURNS);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-181",
            text =
                    "After a kill at any point of a turn, nothing acknowledged is lost, no approved tool runs again, and the session goes on.",
            cause = "recovery that repeats a step, leaves a call without a result, or takes a cut turn for a success",
            phase = Phase.KILL,
            since = 2)
    default void generatedKillsLoseNothing(Conversations conversations) {
        conversations.runtime().require(Capability.KILLABLE);
        conversations.atEveryPoint(
                Interlude.KILL,
                List.of(Command.NOTHING, Command.REPEAT, Command.APPROVE),
                OWNERS_NOISE,
                COMPANY,
                EARLIER_TURNS.taking(List.of(0, 1)));
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-180",
            text =
                    "A cancel, a denial, a delete or a failure at any point of a turn leaves one true ending, and nothing runs after it.",
            cause = "an ending that is handled at some points of a turn and not at others",
            phase = Phase.RACE,
            since = 2)
    default void generatedEndingsAreTrue(Conversations conversations) {
        conversations.atEveryPoint(
                Interlude.NOTHING,
                List.of(Command.NOTHING, Command.CANCEL, Command.DENY, Command.DELETE),
                MANNER.where(Manner::isInTurn),
                MISHAP,
                COMPANY,
                NOISE.taking(List.of(Noise.NONE, Noise.READS)));
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-180",
            text =
                    "A reader who follows a session from cursor to cursor, whatever happens to its turns, gets what the record tells.",
            cause = "events that are written apart from the record, so that some endings or steps miss them",
            phase = Phase.RACE,
            since = 2)
    default void generatedEventsAgree(Conversations conversations) {
        conversations.runtime().require(Feature.EVENTS);
        conversations.atEveryPoint(
                Interlude.NOTHING,
                List.of(Command.NOTHING, Command.CANCEL, Command.DENY),
                NOISE.taking(List.of(Noise.READS)),
                MISHAP,
                COMPANY,
                SHAPE,
                REUSED_CALL_IDS,
                ELSEWHERE);
    }
}
