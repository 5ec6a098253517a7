package dev.turnproof.tck.store.rules;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.check.Rounds;
import dev.turnproof.tck.check.Trial;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.instance.Via;
import dev.turnproof.tck.junit.Contract;
import dev.turnproof.tck.race.Lineup;
import dev.turnproof.tck.race.Together;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.store.call.ArtifactCall;
import dev.turnproof.tck.store.call.EventCall;
import dev.turnproof.tck.store.call.SessionCall;
import dev.turnproof.tck.store.concurrent.Lane;
import dev.turnproof.tck.store.concurrent.Race;
import dev.turnproof.tck.store.concurrent.Stage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** Calls that overlap behave as if they came one at a time. */
public interface RaceRules extends Contract {
    @Tag("revision")
    @Rule(
            id = "REV-40",
            text = "Of simultaneous updates at one revision, exactly one succeeds.",
            cause =
                    "the revision is checked and the session written in two steps, or under a lock that only one process sees",
            phase = Phase.RACE)
    default void oneUpdateWins(Race race) {
        race.check(Port.SESSIONS, round -> {
            Stage stage = round.stage();
            long revision = round.first().create(stage.session(round.id(), 20));
            boolean appending = round.random().nextInt(4) == 0;

            round.together(lane -> {
                var session = stage.session(round.id(), round.bytes());
                lane.send(
                        appending && lane.index() > 0
                                ? new SessionCall.Append(session, revision)
                                : new SessionCall.Update(session, revision));
                lane.update(stage.session(round.id(), 20), lane.revisionOf(round.id()));
            });
        });
    }

    @Tag("revision")
    @Rule(
            id = "REV-41",
            text = "Of simultaneous creates of one id, exactly one succeeds.",
            cause = "the store looks for the id and then inserts, or lets a duplicate-key error escape",
            phase = Phase.RACE)
    default void oneCreateWins(Race race) {
        race.check(Port.SESSIONS, round -> {
            boolean deleting = round.random().nextBoolean();

            round.together(lane -> {
                for (int i = 0; i < (deleting ? 3 : 1); i++) {
                    long revision = lane.create(round.stage().session(round.id(), round.bytes()));
                    if (deleting && revision > 0) {
                        lane.send(new SessionCall.Delete(round.id(), revision));
                    }
                }
            });
        });
    }

    @Tag("revision")
    @Rule(
            id = "REV-42",
            text = "A delete that races with an update, a delete or a create has one outcome.",
            cause = "the delete checks and removes in two steps, or records the last revision afterwards",
            phase = Phase.RACE)
    default void deleteRacesCleanly(Race race) {
        race.check(Port.SESSIONS, round -> {
            Stage stage = round.stage();
            long revision = round.first().create(stage.session(round.id(), 20));
            int shift = round.random().nextInt(3);

            round.together(lane -> {
                switch (lane.index() == 0 ? 0 : (lane.index() + shift) % 3) {
                    case 0 -> lane.send(new SessionCall.Delete(round.id(), revision));
                    case 1 -> lane.update(stage.session(round.id(), round.bytes()), revision);
                    default -> lane.create(stage.session(round.id(), 20));
                }
                lane.create(stage.session(round.id(), 20));
            });
        });
    }

    @Tag("revision")
    @Rule(
            id = "REV-43",
            text =
                    "A read or a list during a write sees the old session or the new one, whole and with its own revision.",
            cause = "a file is overwritten in place, or a session is replaced in several steps",
            phase = Phase.RACE)
    default void readersSeeWholeSessions(Race race) {
        race.check(Port.SESSIONS, round -> {
            Stage stage = round.stage();
            long created = round.first().create(stage.session(round.id(), round.bytes()));
            boolean listing = round.random().nextInt(3) == 0;
            boolean again = round.random().nextBoolean();
            boolean appending = round.random().nextInt(3) == 0;

            round.readWhile(
                    writer -> {
                        var next = stage.session(round.id(), round.bytes());
                        long revision = appending ? writer.append(next, created) : writer.update(next, created);
                        // A store may answer this with a read that began before the write.
                        writer.revisionOf(round.id());
                        writer.send(new SessionCall.Delete(
                                round.id(), writer.update(stage.session(round.id(), 20), revision)));
                        if (again) {
                            writer.create(stage.session(round.id(), round.bytes()));
                        }
                    },
                    reader -> {
                        reader.revisionOf(round.id());
                        if (listing) {
                            reader.list();
                        }
                    });
        });
    }

    @Tag("revision")
    @Rule(
            id = "REV-44",
            text = "Of simultaneous appends at one number, exactly one is stored, and it is stored whole.",
            cause = "the last number is checked and the events written in two steps",
            phase = Phase.RACE)
    default void oneAppendWins(Race race) {
        race.check(Port.EVENTS, round -> {
            Stage stage = round.stage();
            String run = stage.id("r");

            round.together(lane -> {
                lane.send(
                        new EventCall.Append(round.id(), run, stage.batch(1, 1 + lane.index(), round.bytes(), false)));
                lane.send(new EventCall.Append(
                        round.id(), run, stage.batch(Math.max(0, lane.openEndOf(round.id(), run)) + 1, 2, 20, false)));
            });
        });
    }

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

    @Tag("terminal")
    @Rule(
            id = "TERM-10",
            text = "Nothing gets into a log after its closing append, however close behind.",
            cause = "the log is closed in a second step after the append",
            phase = Phase.RACE)
    default void nothingFollowsTheClose(Race race) {
        race.check(Port.EVENTS, round -> {
            Stage stage = round.stage();
            String run = stage.id("r");
            round.first().send(new EventCall.Append(round.id(), run, stage.batch(1, 1, 20, false)));

            round.readWhile(
                    writer ->
                            writer.send(new EventCall.Append(round.id(), run, stage.batch(2, 1, round.bytes(), true))),
                    other -> other.send(
                            new EventCall.Append(round.id(), run, stage.batch(3, 1, 20, other.index() == 2))));
        });
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-30",
            text =
                    "A read during an append sees all of the batch or none, with the last number and closed mark of that instant.",
            cause = "a batch becomes visible event by event, or the page and the log's state are read in two steps",
            phase = Phase.RACE)
    default void readersSeeWholeBatches(Race race) {
        race.check(Port.EVENTS, round -> {
            Stage stage = round.stage();
            String run = stage.id("r");
            // Some stores are atomic only up to 25 or 100 items.
            int count = round.random().nextInt(3) == 0 ? 110 : 3;

            round.readWhile(
                    writer -> {
                        writer.send(new EventCall.Append(round.id(), run, stage.batch(1, 2, round.bytes(), false)));
                        writer.send(new EventCall.Append(round.id(), run, stage.batch(3, count, 20, false)));
                        writer.send(new EventCall.Append(round.id(), run, stage.batch(3L + count, 1, 20, true)));
                    },
                    reader -> reader.openEndOf(round.id(), run));
        });
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-31",
            text = "A purge of events is one step to those who read or append beside it.",
            cause = "the purge removes runs, events and counters one after another, without the writers' lock",
            phase = Phase.RACE)
    default void eventPurgeIsAtomic(Race race) {
        race.check(Port.EVENTS, round -> {
            Stage stage = round.stage();
            List<String> runs = List.of(stage.id("a"), stage.id("b"), stage.id("c"));
            runs.forEach(
                    run -> round.first().send(new EventCall.Append(round.id(), run, stage.batch(1, 2, 20, false))));
            boolean appending = round.random().nextBoolean();

            round.readWhile(writer -> writer.send(new EventCall.Purge(round.id())), other -> {
                String run = runs.get(round.random().nextInt(runs.size()));
                long last = other.openEndOf(round.id(), run);
                if (appending) {
                    other.send(new EventCall.Append(round.id(), run, stage.batch(Math.max(0, last) + 1, 1, 20, false)));
                }
            });
        });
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
