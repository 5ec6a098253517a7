package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.StoreReply.RUN_CLOSED;
import static dev.turnproof.tck.internal.store.call.StoreReply.sequenceConflict;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.probe.LogProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** A closed log stays closed, and only the flag closes one. */
public interface ClosingRules extends Contract {
    @Tag("terminal")
    @Rule(
            id = "TERM-01",
            text = "A closing append stores its events and closes the log.",
            cause = "the close flag or the closing batch is lost, at least on a new log")
    default void closeIsStored(LogProbe log) {
        log.append(1);
        log.checkRead();
        log.appendAndClose(3);
        log.checkRead();
        log.ofRun("at-once").appendAndClose(1);

        log.ofRun("at-once").checkRead();
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-02",
            text = "A closed log refuses every append as run_closed, whatever its numbers.",
            cause = "the closed mark is not checked, or only after the numbers")
    default void closedLogRefusesEverything(LogProbe log) {
        log.append(1);
        EventBatch ending = log.appendAndClose(1);
        log.tryAppend(ending).is(RUN_CLOSED);
        for (long firstSeq : List.of(3L, 1L, 9L)) {
            log.tryAppend(firstSeq, 1, false).is(RUN_CLOSED);
            log.tryAppend(firstSeq, 2, true).is(RUN_CLOSED);
        }

        log.checkRead();
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-03",
            text = "A refused closing append leaves the log open.",
            cause = "the log is closed before the numbers are checked")
    default void refusedCloseLeavesItOpen(LogProbe log) {
        log.append(2);
        log.tryAppend(2, 1, true).is(sequenceConflict(2));
        log.tryAppend(4, 1, true).is(sequenceConflict(2));
        log.checkRead();

        log.append(1);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-04",
            text = "Every page of a closed log says that it is closed.",
            cause = "the mark is read from the events on the page")
    default void everyPageSaysClosed(LogProbe log) {
        log.append(2);
        log.appendAndClose(2);
        for (long afterSeq : List.of(0L, 2L, 3L, 4L, 5L)) {
            log.checkRead(afterSeq, 1);
        }
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-05",
            text = "Only the close flag closes a log, and it closes only that log.",
            cause = "the store goes by an event's type, or keeps one mark for the session")
    default void onlyTheFlagCloses(LogProbe log) {
        for (String type :
                List.of("run.completed", "run.failed", "run.cancelled", "run.continued", "run.interrupted")) {
            log.append(List.of(new StoredEvent(
                    log.probe().samples().event(log.lastSeq() + 1).json().with("type", type))));
        }
        log.ofRun("other").appendAndClose(1);
        log.ofSession("other").appendAndClose(1);
        log.checkRead();

        log.append(1);
        log.ofRun("later").append(1);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-06",
            text = "Purge removes closed marks.",
            cause = "the mark lives under a key that the purge misses")
    default void purgeRemovesClosedMarks(LogProbe log) {
        log.appendAndClose(2);
        log.tryAppend(3, 1, false).is(RUN_CLOSED);
        log.checkRead();
        log.purge();
        log.checkRead();

        log.append(1);
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-07",
            text = "A closing batch of any length closes the log.",
            cause = "a batch is written in parts, and the mark goes with a last part that is not there",
            phase = Phase.VOLUME)
    default void anyBatchCloses(LogProbe log) {
        // Between them they fill the last part exactly, or by one event, for every usual size of part.
        for (int count : List.of(100, 101, 1_000, 1_001, 1_024, 1_025)) {
            LogProbe run = log.ofRun("r" + count);
            log.probe().unlessDeclined(() -> run.append(new EventBatch(Sizes.bareEvents(run, count), true)));
            run.checkRead(count - 2, 5);
        }
    }
}
