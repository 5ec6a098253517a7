package dev.turnproof.tck.internal.runtime.scenario;

import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import org.junit.jupiter.api.Tag;

/** The stories, as one rule for each invariant. */
public interface StoryRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-190",
            text = "Every story of the family history plays out as it is written.",
            cause = "the runtime, or the store under it, does something else at the step that is named",
            phase = Phase.RUNTIME)
    default void historyStoriesHold(Stories stories) {
        stories.play();
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-190",
            text = "Every story of the family scope plays out as it is written.",
            cause = "the runtime, or the store under it, does something else at the step that is named",
            phase = Phase.RUNTIME)
    default void scopeStoriesHold(Stories stories) {
        stories.play();
    }

    @Tag("revision")
    @Rule(
            id = "REV-190",
            text = "Every story of the family revision plays out as it is written.",
            cause = "the runtime, or the store under it, does something else at the step that is named",
            phase = Phase.RUNTIME)
    default void revisionStoriesHold(Stories stories) {
        stories.play();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-190",
            text = "Every story of the family durability plays out as it is written.",
            cause = "the runtime, or the store under it, does something else at the step that is named",
            phase = Phase.RESTART)
    default void durabilityStoriesHold(Stories stories) {
        stories.play();
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-190",
            text = "Every story of the family terminal plays out as it is written.",
            cause = "the runtime, or the store under it, does something else at the step that is named",
            phase = Phase.RUNTIME)
    default void terminalStoriesHold(Stories stories) {
        stories.play();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-190",
            text = "Every story of the family replay plays out as it is written.",
            cause = "the runtime, or the store under it, does something else at the step that is named",
            phase = Phase.RUNTIME)
    default void replayStoriesHold(Stories stories) {
        stories.play();
    }
}
