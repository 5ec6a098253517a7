package dev.turnproof.tck.store.rules;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.check.Effort;
import dev.turnproof.tck.check.Rounds;
import dev.turnproof.tck.check.Undecided;
import dev.turnproof.tck.junit.Contract;
import dev.turnproof.tck.race.Lineup;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.store.call.ArtifactCall;
import dev.turnproof.tck.store.concurrent.Race;
import dev.turnproof.tck.store.concurrent.Stage;
import dev.turnproof.tck.store.probe.Probe;
import dev.turnproof.tck.store.probe.Records;
import java.time.Duration;
import org.junit.jupiter.api.Tag;

/** Many stores move a large record to a second place, such as an object store. The contract holds there too. */
public interface OverflowRules extends Contract {
    @Tag("scope")
    @Rule(
            id = "SCOPE-51",
            text = "Large records are kept apart by scope, and removed, like small ones.",
            cause = "a large value goes to a second place whose key has no scope, or that a removal misses",
            phase = Phase.VOLUME)
    default void largeRecordsStayInScope(Probe probe) {
        int size = Sizes.overflowing(probe);
        Probe other = probe.inNewScope();
        Sizes.storeOnEveryPort(probe, size);
        Sizes.storeOnEveryPort(other, size);

        Records.in(probe).check();
        Records.in(other).remove();
    }

    @Tag("revision")
    @Rule(
            id = "REV-46",
            text = "A read during a write sees a large record whole, with its own revision or metadata.",
            cause = "a row is read, and then the large value that it points to, which may have been replaced meanwhile",
            phase = Phase.RACE)
    default void readersSeeWholeLargeRecords(Race race) {
        if (race.ports().stream().allMatch(Port.EVENTS::equals)) {
            throw Undecided.notApplicable("the subject has no sessions or artifacts port");
        }
        Effort effort = race.trial().effort();
        var rounds = new Rounds(
                effort.pick(1, 3, 20), effort.pick(1, 12, 200), Duration.ofMillis(effort.pick(0, 500, 5_000)));
        race.check(Lineup.all(race.trial()), rounds, round -> {
            Stage stage = round.stage();
            int bytes = rounds.index() % 3 == 1 ? 1_100_000 : effort.pick(300_000, 450_000, 450_000);
            if (race.ports().contains(Port.SESSIONS)) {
                long created = round.first().create(stage.session(round.id(), bytes));
                round.readWhile(
                        writer -> {
                            long revision = created;
                            for (int i = effort.pick(1, 4, 4); i > 0; i--) {
                                revision = writer.update(stage.session(round.id(), bytes), revision);
                            }
                        },
                        reader -> reader.revisionOf(round.id()));
            }
            if (race.ports().contains(Port.ARTIFACTS)) {
                round.first().send(new ArtifactCall.Put(round.id(), stage.artifact("a", bytes)));
                round.readWhile(
                        writer -> {
                            writer.send(new ArtifactCall.Purge(round.id()));
                            writer.send(new ArtifactCall.Put(round.id(), stage.artifact("a", bytes)));
                        },
                        reader -> reader.send(new ArtifactCall.Read(round.id(), stage.id("a"))));
            }
        });
    }
}
