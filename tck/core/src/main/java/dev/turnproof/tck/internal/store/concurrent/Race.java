package dev.turnproof.tck.internal.store.concurrent;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.race.Lineup;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs a race many times, across threads, instances and processes in turn, and judges each round's history. */
public final class Race {
    private final Trial trial;
    private final Stage stage;

    public Race(Trial trial) {
        this.trial = trial;
        this.stage = new Stage(trial);
    }

    public Trial trial() {
        return trial;
    }

    public Set<Port> ports() {
        return stage.caller().ports();
    }

    /** Closes an instance and opens it again, as a node that is redeployed. */
    public void reopen(Via via) {
        stage.caller().instances().close(trial, via);
        stage.caller().store(via);
    }

    public void check(Port port, Consumer<Round> race) {
        stage.caller().require(port);
        check(race);
    }

    public void check(Consumer<Round> race) {
        List<Lineup> lineups = Lineup.all(trial);
        lineups.forEach(this::lanes);
        check(lineups, Lineup.rounds(trial), race);
    }

    public void check(List<Lineup> lineups, Rounds rounds, Consumer<Round> race) {
        while (rounds.next()) {
            int index = rounds.index();
            List<Lane> lanes = lanes(lineups.get(index % lineups.size()));
            int bytes = index % 7 != 3 ? 20 : index % 2 == 1 ? 100_000 : 450_000;
            race.accept(new Round(stage, lanes, stage.id("s" + index), bytes, trial.random()));
            Lane reader = lanes.get(trial.random().nextInt(lanes.size()));
            reader.readBack();
            stage.retire(reader, stage.history().keys());
        }
        trial.tried(Show.count(rounds.count(), "round") + " across "
                + lineups.stream().map(Lineup::across).distinct().collect(Collectors.joining(", ")));
    }

    private List<Lane> lanes(Lineup lineup) {
        return IntStream.range(0, lineup.lanes().size())
                .mapToObj(index -> {
                    Via via = lineup.lanes().get(index);
                    String where = stage.caller().instances().isProcess(via) ? "process " : "instance ";
                    boolean alone =
                            lineup.lanes().indexOf(via) == lineup.lanes().lastIndexOf(via);
                    return stage.lane(via, where + via + (alone ? "" : ", thread " + (index + 1)), index);
                })
                .toList();
    }
}
