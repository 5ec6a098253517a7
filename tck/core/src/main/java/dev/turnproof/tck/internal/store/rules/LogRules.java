package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.StoreReply.sequenceConflict;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.plans.SequenceShape;
import dev.turnproof.tck.internal.store.plans.StoreSequences;
import dev.turnproof.tck.internal.store.probe.LogProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** A run's log gives its events back in order, and ends once. */
public interface LogRules extends Contract {
    @Tag("replay")
    @Rule(
            id = "REPLAY-01",
            text = "Events read back as they were appended, in the order of their numbers.",
            cause = "numbers are sorted as text, or the order comes from a time")
    default void eventsReadBackInOrder(LogProbe log) {
        log.append(1);
        log.append(11);
        log.checkRead();
        log.append(100);

        log.checkRead();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-02",
            text = "An unknown log reads as empty and open.",
            cause = "a missing log is an error, or reading creates one")
    default void unknownLogIsEmpty(LogProbe log) {
        log.checkRead();
        log.checkRead(5, 1);
        log.ofRun("other").appendAndClose(2);
        log.checkRead();

        log.append(1);
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-03",
            text =
                    "A read gives the first events above the cursor, up to the limit, and the last number of the whole log.",
            cause = "an inclusive cursor, a window taken from the end, or pages cut at the borders of batches")
    default void pagesAreExact(LogProbe log) {
        log.append(3);
        log.append(1);
        log.append(8);
        for (int afterSeq = 0; afterSeq <= 12; afterSeq++) {
            for (int limit : List.of(1, 2, 5, Limits.EVENT_PAGE)) {
                log.checkRead(afterSeq, limit);
            }
        }
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-04",
            text = "A cursor past the end gives no events and the true last number.",
            cause = "the last number is derived from the page or the cursor, or the cursor is cut to 32 bits")
    default void cursorPastTheEnd(LogProbe log) {
        log.append(3);
        for (long afterSeq : List.of(4L, 1_000L, 1L << 31, (1L << 32) + 1, (1L << 53) - 1)) {
            log.checkRead(afterSeq, Limits.EVENT_PAGE);
        }
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-05",
            text = "A repeated append is refused and stores nothing.",
            cause = "a repeat is stored again, or passed off as success")
    default void repeatedAppendIsRefused(LogProbe log) {
        EventBatch first = log.append(2);
        log.tryAppend(first).is(sequenceConflict(2));
        EventBatch second = log.append(1);
        log.tryAppend(second).is(sequenceConflict(3));
        log.tryAppend(first).is(sequenceConflict(3));

        log.checkRead();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-06",
            text = "Events that differ only in their number are all kept.",
            cause = "the store drops duplicates by content or id, or merges deltas")
    default void twinsAreKept(LogProbe log) {
        JsonObject twin =
                log.probe().samples().event(1).json().with("id", "same").with("eventId", "same");
        log.append(List.of(new StoredEvent(twin), new StoredEvent(twin.with("seq", 2))));
        log.append(List.of(new StoredEvent(twin.with("seq", 3))));
        log.ofRun("other").append(List.of(new StoredEvent(twin)));

        log.probe().checkRecords();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-07",
            text = "The store reads only an event's number, whatever its time, type and ids say.",
            cause = "the store orders by time, files by the event's own ids, or needs fields that may be absent")
    default void onlyTheNumberIsRead(LogProbe log) {
        var other = log.ofRun("other");
        List<JsonObject> events = List.of(
                JsonObject.EMPTY.with("time", "2999-01-01T00:00:00.000Z").with("type", "heartbeat"),
                JsonObject.EMPTY
                        .with("time", "2001-01-01T00:00:00.000Z")
                        .with("type", "stream.done")
                        .with("partial", true),
                JsonObject.EMPTY,
                JsonObject.EMPTY
                        .with("sessionId", "elsewhere")
                        .with("runId", other.runId())
                        .with("version", 99),
                JsonObject.EMPTY.with("time", 5).with("type", JsonLiteral.NULL).with("payload", "text"));
        events.forEach(event -> log.append(List.of(new StoredEvent(event.with("seq", log.lastSeq() + 1)))));

        log.checkRead();
        other.checkRead();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-08",
            text = "Each run of each session has its own numbers and events.",
            cause = "a log is keyed by session alone or by run alone")
    default void logsAreSeparate(LogProbe log) {
        List<LogProbe> logs = List.of(
                log,
                log.ofRun("other"),
                log.ofSession("other"),
                log.ofSession("r").ofRun("s"));
        for (int round = 1; round <= 2; round++) {
            for (LogProbe each : logs) {
                each.append(round + logs.indexOf(each));
            }
        }

        logs.forEach(LogProbe::checkRead);
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-09",
            text = "Reading a log changes nothing, so it can be replayed any number of times.",
            cause = "events are consumed or trimmed once they have been delivered")
    default void readingChangesNothing(LogProbe log) {
        log.append(4);
        log.checkRead(3, 5);
        log.checkRead();
        log.appendAndClose(1);
        log.checkRead();
        log.checkRead(5, 5);

        log.checkRead();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-10",
            text = "Purge removes every log of the session and no other, and the numbers start again.",
            cause = "a run, a counter or a cache is left behind")
    default void purgeRemovesEveryLog(LogProbe log) {
        List<LogProbe> runs = List.of(log, log.ofRun("second"), log.ofRun("third"));
        runs.forEach(run -> run.append(3));
        log.ofSession("other").append(2);
        log.probe().checkRecords();
        log.purge();
        log.probe().checkRecords();
        runs.forEach(run -> run.tryAppend(4, 1, false).is(sequenceConflict(0)));
        runs.forEach(run -> run.append(1));
        log.probe().checkRecords();

        log.purge();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-11",
            text = "Purging no events succeeds, and blocks nothing.",
            cause = "a missing folder or row is an error, or a purge leaves a tombstone")
    default void purgingNothingSucceeds(LogProbe log) {
        log.purge();
        log.append(1);
        log.purge();
        log.purge();

        log.append(2);
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-12",
            text = "Any sequence of event calls answers as the model of the contract does.",
            cause = "a counter, a mark or a cache is not kept in step with the events",
            phase = Phase.PROPERTY)
    default void logsFollowTheModel(StoreSequences sequences) {
        sequences.check(SequenceShape.of(Port.EVENTS));
    }
}
