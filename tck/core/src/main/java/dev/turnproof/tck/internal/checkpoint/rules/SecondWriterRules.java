package dev.turnproof.tck.internal.checkpoint.rules;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.checkpoint.call.SaverCall;
import dev.turnproof.tck.internal.checkpoint.plans.SaverProbe;
import dev.turnproof.tck.internal.checkpoint.plans.SaverRaces;
import dev.turnproof.tck.internal.checkpoint.plans.ThreadCalls;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Several instances, and calls at the same time. */
public interface SecondWriterRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-630",
            since = 2,
            text = "An instance sees every write of another, also to a thread that it has read before.",
            cause = "a cache in each instance that is filled once")
    default void instancesSeeEachOther(SaverProbe saver) {
        saver.trial().require(Capability.SHARED);
        ThreadCalls thread = saver.thread();
        for (SaverCall write : List.of(thread.put(), thread.put(), thread.replaceLatest(), thread.release())) {
            saver.via(Via.FIRST).play(write);
            saver.via(Via.SECOND).readBack();
        }
    }

    @Tag("revision")
    @Rule(
            id = "REV-601",
            since = 2,
            text = "Two instances that take turns on a thread lose none of its checkpoints.",
            cause = "the whole thread is written from a stale copy")
    default void instancesMayTakeTurns(SaverProbe saver) {
        saver.trial().require(Capability.SHARED);
        ThreadCalls thread = saver.thread();
        for (Via via : List.of(Via.FIRST, Via.SECOND, Via.FIRST, Via.SECOND)) {
            saver.via(via).play(thread.put());
        }
        saver.readBackTwice();
    }

    @Tag("revision")
    @Rule(
            id = "REV-602",
            since = 2,
            phase = Phase.RACE,
            text = "Runs on different threads at the same time do not disturb each other.",
            cause = "a buffer, a connection or a temporary file that all calls share")
    default void threadsMayRunSideBySide(SaverRaces races) {
        races.race((lane, shared, saver) -> {
            ThreadCalls own = saver.thread();
            return List.of(
                    own.put(), own.latest(), own.replaceLatest(), own.put(), own.list(), own.release(), own.put());
        });
    }

    @Tag("revision")
    @Rule(
            id = "REV-603",
            since = 2,
            level = Level.SHOULD,
            phase = Phase.RACE,
            text = "A read beside a write sees the thread as it was before or after it.",
            cause = "a file that is written in place, a replace in two steps, or a live view of a list")
    default void readersSeeWholeWrites(SaverRaces races) {
        races.race((lane, thread, saver) -> lane == 0
                ? List.of(
                        thread.put(),
                        thread.replaceLatest(),
                        thread.put(),
                        thread.replaceLatest(),
                        thread.release(),
                        thread.put())
                : List.of(lane == 1 ? thread.list() : thread.latest()));
    }

    @Tag("revision")
    @Rule(
            id = "REV-604",
            since = 2,
            level = Level.SHOULD,
            phase = Phase.RACE,
            text = "Of puts to one thread at the same time, each is kept or refused.",
            cause = "the thread is read, changed and written back under a lock that only one instance knows")
    default void simultaneousPutsAreKept(SaverRaces races) {
        races.race((lane, thread, saver) -> (lane < 2 ? thread : saver.thread())
                .puts(5).stream().map(SaverCall::contending).toList());
    }

    @Tag("revision")
    @Rule(
            id = "REV-605",
            since = 2,
            level = Level.SHOULD,
            phase = Phase.RACE,
            text = "A put beside a release is among what the release returns, or stays in the thread.",
            cause = "a release that reads and then deletes")
    default void releaseLosesNoPut(SaverRaces races) {
        races.race((lane, thread, saver) -> switch (lane) {
            case 0 -> List.of(thread.release().contending(), thread.release().contending());
            case 1 -> thread.puts(4).stream().map(SaverCall::contending).toList();
            default -> List.of(saver.thread().put());
        });
    }
}
