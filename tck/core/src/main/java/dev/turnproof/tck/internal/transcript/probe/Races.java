package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.tck.internal.explorer.race.Linearizability;
import dev.turnproof.tck.internal.explorer.race.Lineup;
import dev.turnproof.tck.internal.explorer.race.Operation;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.Call;
import dev.turnproof.tck.internal.transcript.call.Reply;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Races calls across threads, instances and processes. Each round has a new transcript and a few messages, because a
 * store that duplicates messages would otherwise grow without bound.
 */
public final class Races {
    /** What one lane does in a round. */
    public interface Plan {
        /** @param version the transcript's, from before the race, where the store has versions */
        List<Call> of(int lane, Key key, long version);
    }

    private static final Duration QUICK_ROUND = Duration.ofMillis(50);
    private static final int WIDEST_ROUND = 1_024;

    private final Trial trial;
    private final TranscriptProbe probe;
    private final Case shared;

    public Races(Trial trial) {
        this.trial = trial;
        this.probe = new TranscriptProbe(trial);
        this.shared = probe.shared();
    }

    public TranscriptProbe probe() {
        return probe;
    }

    /** A write of new messages. */
    public Call write(Action action, Key key, int messages) {
        return Call.of(action, key).with(probe.samples().next(messages));
    }

    /** Some order of the calls must explain every reply, and what a load gives afterwards. */
    public void areAtomic(Plan plan) {
        onOneTranscript(plan, this::explain);
    }

    /** Where turns hold copies, all but one writer may be told that theirs is out of date. */
    public void doNotFail(Plan plan) {
        onOneTranscript(plan, (race, key, before) -> {
            if (!probe.has(Ability.HANDLES) || race.calls().stream().allMatch(Race::threw)) {
                refuseFailures(race);
            }
        });
    }

    /** However the calls end, the transcript has no messages afterwards. */
    public void leaveNothing(Plan plan) {
        onOneTranscript(plan, (race, key, before) -> {
            Reply left = race.make("A", shared.client(Via.FIRST), Call.of(Action.LOAD, key));
            List<Operation<Call, Reply>> calls = race.calls();
            boolean deleted =
                    calls.stream().anyMatch(made -> made.call().action() == Action.DELETE && !Race.threw(made));
            if (deleted && !left.isFailure() && !left.entries().isEmpty()) {
                throw race.violation(calls.get(calls.size() - 1), calls, "The deleted transcript still has messages.");
            }
        });
    }

    /** Each lane starts a transcript of its own and writes to it twice. */
    public void areIndependent() {
        Action way = probe.writes().get(0);
        repeat((lineup, round) -> {
            List<Key> keys =
                    Stream.generate(probe::newKey).limit(lanes(lineup, round)).toList();
            List<List<Call>> plans = keys.stream()
                    .map(key -> Samples.join(
                            probe.has(Ability.CREATE) ? List.of(Call.of(Action.CREATE, key)) : List.<Call>of(),
                            List.of(write(way, key, 2), write(way, key, 1))))
                    .toList();
            var race = new Race(shared, plans);
            Race.run(lineup, List.of(race));
            refuseFailures(race);
            keys.forEach(key -> explain(race, key, List.of()));
        });
    }

    private interface Verdict {
        void on(Race race, Key key, List<Entry> before);
    }

    private record Heat(Race race, Key key, List<Entry> before) {}

    /**
     * On a busy machine, calls that take microseconds meet only when a lane is preempted inside one. So while quick
     * rounds bring no overlap, each goes through more transcripts than the last, up to a total.
     */
    private void onOneTranscript(Plan plan, Verdict verdict) {
        var width = new AtomicInteger(1);
        var spare = new AtomicInteger(trial.effort().pick(100, 6_000, 200_000));
        repeat((lineup, round) -> {
            long start = System.nanoTime();
            List<Heat> heats = Stream.generate(() -> prepare(plan, lanes(lineup, round), round))
                    .limit(width.get())
                    .toList();
            Race.run(lineup, heats.stream().map(Heat::race).toList());
            boolean met = heats.stream().anyMatch(heat -> heat.race().overlapped());
            heats.forEach(heat -> verdict.on(heat.race(), heat.key(), heat.before()));
            boolean widen = !met && System.nanoTime() - start < QUICK_ROUND.toNanos();
            int wanted = widen ? Math.min(WIDEST_ROUND, 4 * heats.size()) : heats.size() * 3 / 4;
            width.set(Math.max(1, Math.min(wanted, spare.addAndGet(1 - heats.size()))));
        });
    }

    private Heat prepare(Plan plan, int lanes, int round) {
        probe.newCase();
        // First writes and later ones take different paths in many stores.
        List<Entry> before = probe.samples().next(round % 4 == 3 ? 0 : 2);
        Key key = probe.newKey();
        if (before.isEmpty()) {
            probe.create(key);
        } else {
            probe.start(key, before);
        }
        long version = probe.has(Ability.VERSIONS) ? probe.version(key) : 0;
        List<List<Call>> plans = IntStream.range(0, lanes)
                .mapToObj(lane -> plan.of(lane, key, version))
                .toList();
        return new Heat(new Race(shared, plans), key, before);
    }

    /** Two lanes come first, since their failure is the easiest to read. */
    private static int lanes(Lineup lineup, int round) {
        return round % 3 == 2 ? lineup.lanes().size() : 2;
    }

    private void repeat(BiConsumer<Lineup, Integer> round) {
        var tried = new ArrayList<String>();
        for (Lineup lineup : Lineup.all(trial)) {
            lineup.lanes().forEach(shared::client);
            Effort effort = trial.effort();
            var rounds = new Rounds(
                    effort.pick(6, 20, 300),
                    effort.pick(100, 1_000, 20_000),
                    Duration.ofMillis(effort.pick(60, 250, 5_000)));
            while (rounds.next()) {
                probe.newCase();
                round.accept(lineup, rounds.index());
            }
            tried.add(Show.count(rounds.count(), "round") + " across " + lineup.across());
        }
        trial.tried(String.join(", ", tried));
    }

    private static void refuseFailures(Race race) {
        List<Operation<Call, Reply>> calls = race.calls();
        calls.stream().filter(Race::threw).findFirst().ifPresent(failed -> {
            throw race.violation(failed, calls, "A valid call failed because another was under way.");
        });
    }

    private void explain(Race race, Key key, List<Entry> before) {
        Call load = Call.of(Action.LOAD, key);
        Reply last = race.make("A", shared.client(Via.FIRST), load);
        if (last.isFailure()) {
            List<Operation<Call, Reply>> calls = race.calls();
            throw race.violation(calls.get(calls.size() - 1), calls, "The transcript cannot be loaded after the race.");
        }
        new Linearizability<>(new OneTranscript(before), trial.timeout())
                .check(race.outcomes(key))
                .ifPresent(impossible -> {
                    throw race.violation(
                            impossible.culprit(),
                            impossible.history(),
                            "The transcript held " + shared.wording().entries(before)
                                    + " before these calls. No order of them explains the marked answer.");
                });
    }
}
