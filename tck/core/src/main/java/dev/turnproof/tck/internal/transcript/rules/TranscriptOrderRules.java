package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.probe.MessageTrips;
import dev.turnproof.tck.internal.transcript.probe.TranscriptLives;
import dev.turnproof.tck.internal.transcript.probe.TranscriptProbe;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Tag;

/** The order of messages, and reads of a part of them. */
public interface TranscriptOrderRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-320",
            text = "Many messages written in one call keep their order.",
            cause = "order taken from a time that ties, or from a position that sorts as text")
    default void batchKeepsItsOrder(MessageTrips store) {
        store.keeps(samples -> samples.next(store.probe().fit(60)), Demand.USUAL);
    }

    @Tag("history")
    @Rule(
            id = "HIST-321",
            text = "Order does not depend on the messages' ids, and the ids come back.",
            cause = "a query that sorts by message id, or ids that the store replaces with its own")
    default void idsAreOnlyNames(MessageTrips store) {
        store.probe().require(Ability.MESSAGE_IDS);
        store.keeps(
                samples -> samples.next(6).stream()
                        .map(entry ->
                                entry.withId(String.valueOf(Integer.parseInt(String.valueOf(entry.id())) * 3 % 7)))
                        .toList(),
                Demand.IDS);
    }

    @Tag("history")
    @Rule(
            id = "HIST-322",
            text = "A message's time comes back, to the millisecond.",
            cause = "a column that keeps whole seconds, or a time that the store sets itself")
    default void timesComeBack(MessageTrips store) {
        store.probe().require(Ability.TIMES);
        store.keeps(samples -> samples.timed(1, i -> Duration.ofMillis(678)), Demand.TIMES);
    }

    @Tag("history")
    @Rule(
            id = "HIST-323",
            text = "Messages with the same time keep their order.",
            cause = "a query that sorts by time and breaks no ties")
    default void tiesKeepTheirOrder(MessageTrips store) {
        store.probe().require(Ability.TIMES);
        store.keeps(samples -> samples.timed(9, i -> Duration.ZERO), Demand.USUAL);
    }

    @Tag("history")
    @Rule(
            id = "HIST-324",
            text = "Messages keep their order when the caller's clock steps back.",
            cause = "a query that sorts by time",
            level = Level.SHOULD)
    default void clockMayStepBack(MessageTrips store) {
        store.probe().require(Ability.TIMES);
        store.keeps(samples -> samples.timed(2, i -> Duration.ofSeconds(-i)), Demand.USUAL);
    }

    @Tag("history")
    @Rule(
            id = "HIST-325",
            text = "A read of the last messages gives the newest, oldest first.",
            cause = "a limit applied to an ascending scan, or a descending one that is not turned round")
    default void latestAreTheNewest(TranscriptProbe store) {
        store.require(Ability.LATEST);
        // With times that tie, since the newest is often found by its time.
        Key key = store.start(store.samples().timed(5, i -> Duration.ZERO));
        store.load(key);
        List.of(3, 1, 5, 6)
                .forEach(count ->
                        store.send(TranscriptCall.of(Action.LATEST, key).with(count)));
    }

    @Tag("history")
    @Rule(
            id = "HIST-326",
            text = "A read of the last 0 messages gives none, or is refused.",
            cause = "a limit of zero that is taken for no limit")
    default void lastZeroAreNone(TranscriptProbe store) {
        store.require(Ability.LATEST);
        store.send(TranscriptCall.of(Action.LATEST, store.start(1)).with(0).refusable());
    }

    @Tag("history")
    @Rule(
            id = "HIST-327",
            text = "Pages give each message once, also when times tie.",
            cause = "a cursor that holds only a time, or an offset that is out by one")
    default void pagesGiveEachMessageOnce(TranscriptProbe store) {
        store.require(Ability.PAGES);
        Key key = store.start(store.samples().timed(5, i -> Duration.ZERO));
        store.load(key);
        List.of(2, 1, 5, 6)
                .forEach(size -> store.send(TranscriptCall.of(Action.PAGES, key).with(size)));
    }

    @Tag("history")
    @Rule(
            id = "HIST-328",
            text = "A long transcript comes back whole.",
            cause = "a default limit on a query, or a page that is taken for all",
            phase = Phase.VOLUME)
    default void longTranscriptIsWhole(TranscriptProbe store) {
        int fitting = store.trial().claims().limits().recordBytes() / 200;
        int count = store.fit(Math.min(store.trial().effort().pick(130, 1_100, 11_000), fitting));
        store.start(count);
        store.trial().tried(Show.count(count, "message"));
    }

    @Tag("history")
    @Rule(
            id = "HIST-329",
            text = "A full window drops the oldest messages, and never a tool call without its result.",
            cause = "a window that is cut by count alone")
    default void windowDropsWholeRounds(TranscriptLives lives) {
        lives.overflowTheWindow();
    }

    @Tag("history")
    @Rule(
            id = "HIST-330",
            since = 2,
            text = "A read of the messages after a time gives just those, also together with a count.",
            cause =
                    "a filter that is ignored, compares whole seconds or mixes units, or is dropped when a count is given")
    default void readsAfterATime(TranscriptProbe store) {
        store.require(Ability.TIMES, Ability.SINCE);
        List<Entry> entries = store.samples().timed(5, i -> Duration.ofMillis(100 + 300L * i * i));
        Key key = store.start(entries);
        for (Entry entry : entries) {
            long time = Objects.requireNonNull(entry.time()).toEpochMilli();
            TranscriptCall since = TranscriptCall.of(Action.SINCE, key);
            List.of(
                            since.with(time - 1),
                            since.with(time + 1),
                            since.with(time - 1).with(Demand.TRIMMED))
                    .forEach(store::send);
        }
        store.load(key);
    }

    @Tag("history")
    @Rule(
            id = "HIST-331",
            since = 2,
            phase = Phase.VOLUME,
            text = "Every way to read gives the same messages, whatever their kind and number.",
            cause = "a second query or converter, with a limit, an order or fields of its own")
    default void readsAgree(TranscriptLives lives) {
        lives.readInEveryWay();
    }
}
