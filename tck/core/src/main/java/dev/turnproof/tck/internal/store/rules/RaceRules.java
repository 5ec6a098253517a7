package dev.turnproof.tck.internal.store.rules;

import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.plans.RaceRole;
import dev.turnproof.tck.internal.store.plans.StoreRaces;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Overlapping calls on artifacts, and on different records, scopes and instances, do not harm each other. */
public interface RaceRules extends Contract {
    @Tag("revision")
    @Rule(
            id = "REV-45",
            text =
                    "Simultaneous writes to different records all succeed and are all kept, even as the first in a scope.",
            cause =
                    "a shared index or file is rewritten without a lock, a parent is created twice, or a busy database's error escapes",
            phase = Phase.RACE)
    default void independentWritesAllLand(StoreRaces races) {
        races.crossApart(false);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-60",
            text = "Simultaneous calls in different scopes do not mix.",
            cause = "the current scope, a buffer or a temporary file is shared between calls",
            phase = Phase.RACE)
    default void scopesStayApartUnderLoad(StoreRaces races) {
        races.crossApart(true);
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-30",
            text = "Of simultaneous puts of one id, exactly one succeeds, with its own metadata and content.",
            cause = "the store looks for the id and then writes",
            phase = Phase.RACE)
    default void onePutWins(StoreRaces races) {
        races.cross(List.of(RaceRole.PUT), List.of(RaceRole.PUT));
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-31",
            text = "An artifact appears and goes in one step, to those who read, list or put beside it.",
            cause = "metadata and content are written or removed one after the other",
            phase = Phase.RACE)
    default void readersSeeWholeArtifacts(StoreRaces races) {
        races.cross(List.of(RaceRole.PURGE_AND_PUT), List.of(RaceRole.READ_ARTIFACTS, RaceRole.PUT_OTHERS));
    }

    @Tag("durability")
    @Rule(
            id = "DUR-30",
            text = "An instance that opens or closes harms no write that another has under way.",
            cause = "recovery at start takes another instance's temporary files, locks or half-written tail for debris",
            phase = Phase.RACE)
    default void openingHarmsNoWriter(StoreRaces races) {
        races.crossWithReopening();
    }
}
