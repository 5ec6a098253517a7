package dev.turnproof.tck.internal.store.rules;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.race.Lineup;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.concurrent.Race;
import dev.turnproof.tck.internal.store.concurrent.Stage;
import dev.turnproof.tck.internal.store.probe.Log;
import dev.turnproof.tck.internal.store.probe.Probe;
import dev.turnproof.tck.internal.store.probe.Records;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.time.Duration;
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
    default void largeRecordsStayInScope(Probe probe) {
        int size = Sizes.overflowing(probe);
        Probe other = probe.inNewScope();
        Sizes.storeOnEveryPort(probe, size);
        Sizes.storeOnEveryPort(other, size);

        Sizes.storeOnEveryPort(probe, "other", size);
        if (probe.has(Port.EVENTS)) {
            Log run = new Log(probe).ofRun("other");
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

    @Tag("artifacts")
    @Rule(
            id = "ART-32",
            text = "Of simultaneous large puts of one id, exactly one succeeds.",
            cause = "an upload in parts looks for the id before it starts, and not when it ends",
            phase = Phase.RACE)
    default void oneLargePutWins(Race race) {
        if (!race.ports().contains(Port.ARTIFACTS)) {
            throw Undecided.notApplicable("the subject has no artifacts port");
        }
        Effort effort = race.trial().effort();
        // Two such puts take long enough to meet, so one round for the widest line-up does.
        List<Lineup> all = Lineup.all(race.trial());
        List<Via> lanes = all.get(all.size() - 1).lanes();
        var pair = new Lineup(all.get(all.size() - 1).across(), lanes.subList(0, 2));
        int count = effort.pick(1, 1, 10);
        race.check(List.of(pair), new Rounds(count, count, Duration.ZERO), round -> {
            var puts = round.lanes().stream()
                    .map(lane -> new ArtifactCall.Put(
                            round.id(), round.stage().artifact("a", effort.pick(300_000, 5_300_000, 9_000_000))))
                    .toList();
            round.together(lane -> lane.send(puts.get(lane.index())));
        });
    }
}
