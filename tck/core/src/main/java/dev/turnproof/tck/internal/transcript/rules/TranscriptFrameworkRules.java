package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.probe.MessageTrips;
import dev.turnproof.tck.internal.transcript.probe.TranscriptProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Checks;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Key;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** What a framework's messages and sessions hold beyond text and tool calls. */
public interface TranscriptFrameworkRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-347",
            since = 2,
            text =
                    "Every part and field of the framework's own messages comes back, alone and together with the others.",
            cause = "a schema or a converter that has room for some fields only")
    default void partsComeBack(MessageTrips store) {
        store.keepsEveryPart();
    }

    @Checks(Guarantee.METADATA)
    @Tag("history")
    @Rule(
            id = "HIST-348",
            since = 2,
            phase = Phase.EDGE,
            text = "Metadata comes back on every kind of message, whatever JSON it holds.",
            cause =
                    "metadata that is kept for replies only, or a mapper that drops empty values or reads keys as paths")
    default void anyMetadataComesBack(MessageTrips store) {
        store.keepsAnyMetadata();
    }

    @Tag("history")
    @Rule(
            id = "HIST-315",
            since = 2,
            text = "A session that was never created, or was deleted, is not found, and an empty one is.",
            cause = "an empty session that stands in for none, or a read that creates one")
    default void onlySessionsThatExistAreFound(TranscriptProbe store) {
        store.requireSessions();
        Key key = store.newKey();
        Stream.of(Action.FIND, Action.FIND, Action.CREATE, Action.FIND, Action.DELETE, Action.FIND)
                .forEach(action -> store.send(action, key));
    }

    @Tag("history")
    @Rule(
            id = "HIST-316",
            since = 2,
            text = "Each session that is created without an id gets one of its own, also after a restart.",
            cause = "an id that is taken from the clock, the user or a counter, or an empty id that is used as it is")
    default void storeChoosesDistinctIds(TranscriptProbe store) {
        store.requireSessions();
        for (int round = 0; round < 2; round++) {
            List<Key> keys = Stream.generate(store::newKey).limit(6).toList();
            keys.forEach(key -> store.send(TranscriptCall.of(Action.CREATE, key)
                    .with(keys.indexOf(key) / 4)
                    .with(Demand.UNNAMED)));
            keys.forEach(key -> store.extend(key, 1));
            store.steps().restartIfDurable();
        }
    }

    @Tag("history")
    @Rule(
            id = "HIST-317",
            since = 2,
            text =
                    "An append shows in the caller's own session, and a partial event shows neither there nor in the store.",
            cause = "an append that writes to the database only, or that does not look at the mark")
    default void appendShowsInTheCopy(TranscriptProbe store) {
        store.requireSessions();
        Key key = store.start(1);
        Stream.of(Demand.SHOWN, Demand.PARTIAL, Demand.SHOWN)
                .forEach(demand ->
                        store.write(Action.APPEND, key, store.samples().next(1), demand));
    }

    @Tag("revision")
    @Rule(
            id = "REV-310",
            since = 2,
            text = "An append through a copy that holds only the last messages keeps the earlier ones, or is refused.",
            cause = "an append that stores the caller's whole copy, or takes its position from the copy's length")
    default void trimmedCopyErasesNothing(TranscriptProbe store) {
        store.requireSessions();
        Key key = store.start(Demand.FEW + 2);
        store.send(TranscriptCall.of(Action.HOLD, key).with(1).with(Demand.TRIMMED));
        store.send(TranscriptCall.of(Action.APPEND_HELD, key)
                .with(1)
                .with(store.samples().next(1))
                .refusable());
    }
}
