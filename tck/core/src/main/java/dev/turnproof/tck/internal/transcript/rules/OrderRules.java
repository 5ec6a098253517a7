package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.call.Call;
import dev.turnproof.tck.internal.transcript.probe.RoundTrips;
import dev.turnproof.tck.internal.transcript.probe.TranscriptProbe;
import dev.turnproof.tck.internal.transcript.probe.Windows;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** The order of messages, and reads of a part of them. */
public interface OrderRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-320",
            text = "Many messages written in one call keep their order.",
            cause = "order taken from a time that ties, or from a position that sorts as text")
    default void batchKeepsItsOrder(RoundTrips store) {
        TranscriptProbe probe = store.probe();
        store.keeps(() -> probe.samples().next(probe.fit(60)));
    }

    @Tag("history")
    @Rule(
            id = "HIST-321",
            text = "Order does not depend on the messages' ids, and the ids come back.",
            cause = "a query that sorts by message id, or ids that the store replaces with its own")
    default void idsAreOnlyNames(RoundTrips store) {
        TranscriptProbe probe = store.probe();
        probe.require(Ability.MESSAGE_IDS);
        store.keeps(
                () -> {
                    List<Entry> m = probe.samples().next(3);
                    List<String> ids = m.stream().map(Entry::id).sorted().toList();
                    return List.of(
                            m.get(0).withId(ids.get(1)),
                            m.get(1).withId(ids.get(2)),
                            m.get(2).withId(ids.get(0)));
                },
                (written, read) -> probe.compare("ids", Entry::id, written, read));
    }

    @Tag("history")
    @Rule(
            id = "HIST-322",
            text = "A message's time comes back, to the millisecond.",
            cause = "a column that keeps whole seconds, or a time that the store sets itself")
    default void timesComeBack(RoundTrips store) {
        TranscriptProbe probe = store.probe();
        probe.require(Ability.TIMES);
        store.keeps(
                () -> probe.samples().timed(1, i -> Duration.ofMillis(678)),
                (written, read) -> probe.compare("times", Entry::time, written, read));
    }

    @Tag("history")
    @Rule(
            id = "HIST-323",
            text = "Messages with the same time keep their order.",
            cause = "a query that sorts by time and breaks no ties")
    default void tiesKeepTheirOrder(RoundTrips store) {
        TranscriptProbe probe = store.probe();
        probe.require(Ability.TIMES);
        store.keeps(() -> probe.samples().timed(10, i -> Duration.ZERO));
    }

    @Tag("history")
    @Rule(
            id = "HIST-324",
            text = "Messages keep their order when the caller's clock steps back.",
            cause = "a query that sorts by time",
            level = Level.SHOULD)
    default void clockMayStepBack(RoundTrips store) {
        TranscriptProbe probe = store.probe();
        probe.require(Ability.TIMES);
        store.keeps(() -> probe.samples().timed(2, i -> Duration.ofSeconds(-i)));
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
        List<Entry> held = store.load(key);

        for (int count : List.of(3, 1, 5, 6)) {
            store.expect(Call.of(Action.LATEST, key).with(count), held.subList(Math.max(0, 5 - count), 5));
        }
    }

    @Tag("history")
    @Rule(
            id = "HIST-326",
            text = "A read of the last 0 messages gives none, or is refused.",
            cause = "a limit of zero that is taken for no limit")
    default void lastZeroAreNone(TranscriptProbe store) {
        store.require(Ability.LATEST);
        Key key = store.start(store.samples().next(1));

        store.expectNothing(Call.of(Action.LATEST, key).with(0));
    }

    @Tag("history")
    @Rule(
            id = "HIST-327",
            text = "Pages give each message once, also when times tie.",
            cause = "a cursor that holds only a time, or an offset that is out by one")
    default void pagesGiveEachMessageOnce(TranscriptProbe store) {
        store.require(Ability.PAGES);
        Key key = store.start(store.samples().timed(5, i -> Duration.ZERO));
        List<Entry> held = store.load(key);

        for (int size : List.of(2, 1, 5, 6)) {
            store.expect(Call.of(Action.PAGES, key).with(size), held);
        }
    }

    @Tag("history")
    @Rule(
            id = "HIST-328",
            text = "A long transcript comes back whole.",
            cause = "a default limit on a query, or a page that is taken for all",
            phase = Phase.VOLUME)
    default void longTranscriptIsWhole(TranscriptProbe store) {
        int fitting = store.trial().claims().limits().recordBytes() / 200;
        int wanted = store.trial().effort().pick(130, 1_100, 11_000);
        List<Entry> held = store.samples().next(store.fit(Math.min(wanted, fitting)));

        store.expect(store.start(held), held);
        store.trial().tried(Show.count(held.size(), "message"));
    }

    @Tag("history")
    @Rule(
            id = "HIST-329",
            text = "A full window drops the oldest messages, and never a tool call without its result.",
            cause = "a window that is cut by count alone")
    default void windowDropsWholeRounds(Windows windows) {
        windows.dropOnlyTheOldest();
    }
}
