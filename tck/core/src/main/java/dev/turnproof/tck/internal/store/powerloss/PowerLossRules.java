package dev.turnproof.tck.internal.store.powerloss;

import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import org.junit.jupiter.api.Tag;

/** For a store that claims {@code POWER_LOSS}. A kill leaves the page cache intact, so only these see a missing sync. */
public interface PowerLossRules extends Contract {
    @Tag("durability")
    @Rule(
            id = "DUR-90",
            phase = Phase.RESTART,
            text = "An acknowledged write survives a power loss.",
            cause = "a file that is not synced, or a directory that is not synced after a create, rename or delete")
    default void acknowledgedWritesSurvivePowerLoss(PowerLossProbe probe) {
        probe.readAfterLossesBetweenWrites();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-91",
            phase = Phase.RESTART,
            text = "A write that a power loss cuts short is whole or absent, in reads and lists alike.",
            cause = "a file overwritten in place or renamed before its sync, a torn tail taken for damage,"
                    + " or two files that are changed one after the other")
    default void interruptedWritesAreWholeOrAbsent(PowerLossProbe probe) {
        probe.readAfterLossesDuringWrites();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-92",
            phase = Phase.RESTART,
            text = "After a power loss the store takes writes at higher revisions, and they survive the next one.",
            cause = "a leftover lock or temporary file, an append behind a torn tail, a repair that only a read makes,"
                    + " or a revision counter that is not synced")
    default void writesGoOnAfterPowerLoss(PowerLossProbe probe) {
        probe.writeAfterLosses();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-93",
            level = Level.SHOULD,
            phase = Phase.RESTART,
            text =
                    "A power loss after a kill keeps what was acknowledged since, and leaves the killed write whole or absent.",
            cause = "trust in a file or directory that the killed process made and had not yet synced")
    default void writesAfterKillSurvivePowerLoss(PowerLossProbe probe) {
        probe.writeAfterKills();
    }
}
