package dev.turnproof.tck.internal.store.rules;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.plans.RaceRole;
import dev.turnproof.tck.internal.store.plans.StoreRaces;
import dev.turnproof.tck.internal.store.probe.LogProbe;
import dev.turnproof.tck.internal.store.probe.Records;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Many stores move a large record to a second place, such as an object store. The contract holds there too. */
public interface OverflowRules extends Contract {
    @Tag("scope")
    @Rule(
            id = "SCOPE-51",
            text = "Large records are kept apart by scope, session and run, and removed, like small ones.",
            cause = "a large value goes to a second place whose key lacks a part, or that a removal misses",
            phase = Phase.VOLUME)
    default void largeRecordsStayInScope(StoreProbe probe) {
        int size = Sizes.overflowing(probe);
        StoreProbe other = probe.inNewScope();
        Sizes.storeOnEveryPort(probe, size);
        Sizes.storeOnEveryPort(other, size);

        Sizes.storeOnEveryPort(probe, "other", size);
        if (probe.has(Port.EVENTS)) {
            LogProbe run = new LogProbe(probe).ofRun("other");
            run.append(Sizes.events(run, 1, size));
        }

        Records.in(probe).check();
        Records.in(other).remove();
    }

    @Tag("revision")
    @Rule(
            id = "REV-46",
            text = "A read during a write sees a large record whole, with its own revision or metadata.",
            cause = "a row is read, and then the large value that it points to, which may have been replaced meanwhile",
            phase = Phase.RACE)
    default void readersSeeWholeLargeRecords(StoreRaces races) {
        for (Port port : races.probe().require(Port.SESSIONS, Port.ARTIFACTS)) {
            boolean sessions = port == Port.SESSIONS;
            races.cross(
                    Budgets.slowRace(races.probe().trial()),
                    List.of(sessions ? RaceRole.CHURN : RaceRole.PURGE_AND_PUT),
                    List.of(sessions ? RaceRole.READ : RaceRole.READ_ARTIFACTS),
                    Thresholds.ITEM,
                    Thresholds.DOCUMENT);
        }
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-32",
            text = "Of simultaneous large puts of one id, exactly one succeeds.",
            cause = "an upload in parts looks for the id before it starts, and not when it ends",
            phase = Phase.RACE)
    default void oneLargePutWins(StoreRaces races) {
        races.cross(
                Budgets.slowRace(races.probe().trial()),
                List.of(RaceRole.PUT),
                List.of(RaceRole.PUT),
                Thresholds.UPLOAD);
    }
}
