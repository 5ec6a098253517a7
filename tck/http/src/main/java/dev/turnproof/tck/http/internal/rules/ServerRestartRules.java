package dev.turnproof.tck.http.internal.rules;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.http.internal.probe.Reader;
import dev.turnproof.tck.http.internal.probe.WireEvents;
import dev.turnproof.tck.http.internal.probe.WireProbe;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** A reader outlives the server. */
public interface ServerRestartRules extends Contract {

    @Tag("durability")
    @Rule(
            id = "DUR-401",
            text = "A reader whose server is stopped in mid-run resumes after the restart, up to a true ending.",
            cause = "a replay buffer in memory, or a stop that ends its streams as if their runs had completed",
            phase = Phase.RESTART)
    default void readerResumesAfterRestart(WireProbe probe) {
        probe.trial().require(Capability.DURABLE);
        var held = probe.held();
        Reader reader = held.run().read().untilText(WireProbe.HALF);

        probe.restart();

        expectResumes(held, reader);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-402",
            text =
                    "All that a reader was given survives a kill right afterwards, and the reader resumes up to a true ending.",
            cause =
                    "events that are delivered before they are durable, or a run that nobody ends once its server is gone",
            phase = Phase.KILL)
    default void readerResumesAfterKill(WireProbe probe) {
        probe.moveToChild();
        var held = probe.held();
        Reader reader = held.run().read().untilText(WireProbe.HALF);

        probe.kill();

        expectResumes(held, reader);
        probe.trial().tried("1 kill");
    }

    private static void expectResumes(WireProbe.Held held, Reader reader) {
        var got = new ArrayList<>(reader.untilEnd());
        // A server may run the step again, and then it can complete.
        held.hold().release();
        List<RunEvent> stored = held.run().ended();
        WireEvents.expectSame(
                "A page read after the restart",
                stored.stream().limit(got.size()).toList(),
                got);
        if (got.size() < stored.size()) {
            got.addAll(held.run().resume(reader.cursor()).untilTerminal());
        }
        WireEvents.expectSame("The reader that resumed", got, stored);
        if (!WireEvents.text(got).endsWith("Half done")) {
            WireEvents.expectEnding("The reader of the unfinished reply", got, "run.failed", "run.cancelled");
        }
    }
}
