package dev.turnproof.tck.internal.store.powerloss;

import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.store.powerloss.Recording.State;
import dev.turnproof.tck.internal.store.powerloss.disk.Loss;
import dev.turnproof.tck.internal.store.powerloss.disk.SimulatedDisk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ways in which a recorded run may have ended early, earliest first and each distinct disk once. */
final class Crashes {
    private final Recording recording;
    private final SimulatedDisk disk;
    private final Random random;
    private final List<Loss> losses = new ArrayList<>();

    Crashes(Recording recording, Effort effort, Random random) {
        this.recording = recording;
        this.disk = recording.disk;
        this.random = random;
        losses.addAll(List.of(Loss.ALL, Loss.CONTENT, Loss.LAST_SECTOR, Loss.NONE));
        losses.addAll(effort == Effort.QUICK ? List.of() : List.of(Loss.ZEROS, Loss.NAMES));
        losses.addAll(Collections.nCopies(effort.pick(1, 3, 12), Loss.TORN));
    }

    Stream<Crash> lossesBetweenWrites() {
        return eachWrite(after -> losses(after, after, after.steps(), losses, new HashSet<>()));
    }

    Stream<Crash> lossesDuringWrites() {
        return eachWrite(after -> {
            var seen = new HashSet<SimulatedDisk.Outcome>();
            return stepsTo(after).stream().flatMap(step -> losses(before(after), after, step, losses, seen));
        });
    }

    /** One kind of loss at each of some steps of each write, and two kinds after it. */
    Stream<Crash> someLosses(int stepsOfEachWrite) {
        return eachWrite(after -> {
            var seen = new HashSet<SimulatedDisk.Outcome>();
            return Stream.concat(
                    some(stepsTo(after), stepsOfEachWrite).flatMap(step -> {
                        Loss loss = losses.get(random.nextInt(losses.size()));
                        return losses(before(after), after, step, List.of(loss), seen);
                    }),
                    losses(after, after, after.steps(), List.of(Loss.ALL, Loss.LAST_SECTOR), new HashSet<>()));
        });
    }

    Stream<Crash> kills(int stepsOfEachWrite) {
        return eachWrite(after -> some(stepsTo(after), stepsOfEachWrite)
                .map(step -> new Crash(
                        disk.afterKill(step),
                        before(after),
                        after,
                        "the process is killed after " + disk.describe(step))));
    }

    private Stream<Crash> losses(
            State before, State after, int step, List<Loss> kinds, Set<SimulatedDisk.Outcome> seen) {
        String when = before.equals(after) ? "" : " after " + disk.describe(step);
        return kinds.stream()
                .flatMap(loss -> Stream.of(disk.losePower(step, loss, random))
                        .filter(seen::add)
                        .map(outcome ->
                                new Crash(disk.after(outcome), before, after, "the power fails" + when + ": " + loss)));
    }

    private Stream<Crash> eachWrite(Function<State, Stream<Crash>> crashes) {
        return recording.states().stream().skip(1).flatMap(crashes);
    }

    private State before(State state) {
        return recording.states().get(state.writes() - 1);
    }

    private List<Integer> stepsTo(State after) {
        return IntStream.rangeClosed(before(after).steps() + 1, after.steps())
                .boxed()
                .toList();
    }

    private Stream<Integer> some(List<Integer> steps, int most) {
        var shuffled = new ArrayList<>(steps);
        Collections.shuffle(shuffled, random);
        return shuffled.stream().limit(most).sorted();
    }
}
