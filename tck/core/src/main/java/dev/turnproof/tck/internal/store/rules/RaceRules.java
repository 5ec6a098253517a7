package dev.turnproof.tck.internal.store.rules;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.race.Lineup;
import dev.turnproof.tck.internal.explorer.race.Together;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.concurrent.Lane;
import dev.turnproof.tck.internal.store.concurrent.Race;
import dev.turnproof.tck.internal.store.concurrent.Stage;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** Overlapping calls on artifacts, and on different records, scopes and instances, do not harm each other. */
public interface RaceRules extends Contract {
    @Tag("revision")
    @Rule(
            id = "REV-45",
            text =
                    "Simultaneous writes to different records all succeed and are all kept, even as the first in a scope.",
            cause =
                    "a shared index or file is rewritten without a lock, a parent is created twice, or a busy database's error escapes",
            phase = Phase.RACE)
    default void independentWritesAllLand(Race race) {
        Set<Port> ports = race.ports();
        race.check(round -> {
            Stage stage = round.stage();
            Optional<Scope> fresh =
                    round.random().nextInt(4) == 0 ? Optional.of(race.trial().newScope()) : Optional.empty();
            List<Port> order = new ArrayList<>(ports.stream().sorted().toList());
            Collections.shuffle(order, round.random());

            round.together(any -> {
                Lane lane = fresh.map(any::in).orElse(any);
                String own = stage.id(round.id() + "-" + lane.index());
                for (Port port : order) {
                    switch (port) {
                        case SESSIONS -> {
                            long revision = lane.update(stage.session(own, 20), lane.create(stage.session(own, 20)));
                            if (lane.index() == 1) {
                                lane.send(new SessionCall.Delete(own, revision));
                            }
                        }
                        case EVENTS -> lane.send(new EventCall.Append(round.id(), own, stage.batch(1, 2, 20, false)));
                        case ARTIFACTS -> lane.send(new ArtifactCall.Put(round.id(), stage.artifact(own, 20)));
                    }
                }
            });
        });
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-60",
            text = "Simultaneous calls in different scopes do not mix.",
            cause = "the current scope, a buffer or a temporary file is shared between calls",
            phase = Phase.RACE)
    default void scopesStayApartUnderLoad(Race race) {
        Set<Port> ports = race.ports();
        List<Scope> scopes =
                IntStream.range(0, 4).mapToObj(i -> race.trial().newScope()).toList();
        race.check(round -> round.together(any -> {
            Lane lane = any.in(scopes.get(any.index()));
            Stage stage = round.stage();
            if (ports.contains(Port.SESSIONS)) {
                lane.create(stage.session(round.id(), round.bytes()));
                lane.revisionOf(round.id());
            }
            if (ports.contains(Port.EVENTS)) {
                lane.send(new EventCall.Append(round.id(), round.id(), stage.batch(1, 1, 20, false)));
            }
            if (ports.contains(Port.ARTIFACTS)) {
                lane.send(new ArtifactCall.Put(round.id(), stage.artifact("a", 20)));
            }
        }));
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-30",
            text = "Of simultaneous puts of one id, exactly one succeeds, with its own metadata and content.",
            cause = "the store looks for the id and then writes",
            phase = Phase.RACE)
    default void onePutWins(Race race) {
        race.check(
                Port.ARTIFACTS,
                round -> round.together(lane ->
                        lane.send(new ArtifactCall.Put(round.id(), round.stage().artifact("a", round.bytes())))));
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-31",
            text = "An artifact appears and goes in one step, to those who read, list or put beside it.",
            cause = "metadata and content are written or removed one after the other",
            phase = Phase.RACE)
    default void readersSeeWholeArtifacts(Race race) {
        race.check(Port.ARTIFACTS, round -> {
            Stage stage = round.stage();
            boolean putting = round.random().nextInt(3) == 0;

            round.readWhile(
                    writer -> {
                        writer.send(new ArtifactCall.Put(round.id(), stage.artifact("a", round.bytes())));
                        writer.send(new ArtifactCall.Put(round.id(), stage.artifact("b", 20)));
                        writer.send(new ArtifactCall.Purge(round.id()));
                        writer.send(new ArtifactCall.Put(round.id(), stage.artifact("a", 30)));
                    },
                    other -> other.send(
                            switch (round.random().nextInt(putting ? 4 : 3)) {
                                case 0 -> new ArtifactCall.Listing(round.id());
                                case 1 -> new ArtifactCall.Read(round.id(), stage.id("a"));
                                case 2 -> new ArtifactCall.Read(round.id(), stage.id("b"));
                                default -> new ArtifactCall.Put(round.id(), stage.artifact("c", 20));
                            }));
        });
    }

    @Tag("durability")
    @Rule(
            id = "DUR-30",
            text = "An instance that opens or closes harms no write that another has under way.",
            cause = "recovery at start takes another instance's temporary files, locks or half-written tail for debris",
            phase = Phase.RACE)
    default void openingHarmsNoWriter(Race race) {
        Trial trial = race.trial();
        trial.require(Capability.SHARED);
        Set<Port> ports = race.ports();
        var rounds = new Rounds(
                1,
                trial.effort().pick(2, 20, 200),
                Duration.ofMillis(trial.effort().pick(50, 600, 5_000)));

        race.check(List.of(new Lineup("instances", List.of(Via.FIRST))), rounds, round -> {
            var reopening = Together.start(() -> race.reopen(Via.SECOND));
            for (int i = 0; i < 150 && (i == 0 || !reopening.isDone()); i++) {
                for (Port port : ports) {
                    round.first()
                            .send(Workloads.anyWrite(port)
                                    .next(
                                            round.stage(),
                                            round.first(),
                                            round.stage().id(round.id() + "-" + i / 10),
                                            2_000));
                }
            }
            Together.finish(reopening);
        });
    }
}
