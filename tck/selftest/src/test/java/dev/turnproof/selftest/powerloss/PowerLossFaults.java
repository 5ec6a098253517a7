package dev.turnproof.selftest.powerloss;

import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.selftest.powerloss.PlainFiles.Flaw;
import dev.turnproof.tck.internal.harness.check.Effort;
import java.util.List;

/** Stores that no kill can harm, or that only a very lucky one can, but that a power failure does. */
public final class PowerLossFaults {
    private PowerLossFaults() {}

    public static List<Fault> all() {
        return List.of(
                fault("files are not synced", Flaw.NO_FILE_SYNC).caughtBy("DUR-90", "read \"a\" -> corrupt"),
                fault("the directory is not synced", Flaw.NO_DIRECTORY_SYNC)
                        .caughtBy("DUR-90", "read \"a\" -> nothing expected: \"v1\""),
                fault("a delete is not synced", Flaw.NO_SYNC_AFTER_DELETE)
                        .caughtBy("DUR-90", "at revision 1 expected: nothing"),
                fault("a file is renamed before it is synced", Flaw.RENAME_BEFORE_SYNC)
                        .caughtBy("DUR-91", "after renaming new.tmp to a.json"),
                fault("the rename is not atomic", Flaw.RENAME_NOT_ATOMIC)
                        .caughtBy("DUR-91", "read \"a\" -> nothing expected: \"v1\""),
                fault("a file is overwritten in place", Flaw.OVERWRITE_IN_PLACE)
                        .caughtBy("DUR-91", "read \"a\" -> corrupt"),
                fault("the list is kept in a second file", Flaw.LIST_IN_SECOND_FILE)
                        .caughtBy("DUR-91", "expected: [\"a\" at revision 2]"),
                fault("a leftover temporary file blocks writes", Flaw.LEFTOVER_BLOCKS_WRITES)
                        .caughtBy("DUR-92", "FileAlreadyExistsException"),
                fault("a leftover temporary file blocks deletes", Flaw.LEFTOVER_BLOCKS_DELETES)
                        .caughtBy("DUR-92", "FileAlreadyExistsException"),
                fault("the revision counter is not synced", Flaw.COUNTER_NOT_SYNCED)
                        .caughtBy("DUR-92", "expected: a revision above"),
                Fault.of("only a list mends the index", LazyIndex::fixture)
                        .at(Effort.QUICK)
                        .caughtBy("DUR-92", "\"a\" is missing at"),
                fault("a directory that was found is taken as synced", Flaw.FOUND_DIRECTORY_TRUSTED)
                        .caughtBy("DUR-93", "-> nothing expected: \"v"));
    }

    private static Fault fault(String defect, Flaw flaw) {
        return Fault.of(defect, () -> OnPath.plain(flaw)).at(Effort.QUICK);
    }
}
