package dev.turnproof.tck.internal.store.rules;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.concurrent.Race;
import dev.turnproof.tck.internal.store.concurrent.Stage;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import org.junit.jupiter.api.Tag;

/** Calls on one session that overlap behave as if they came one at a time. */
public interface SessionRaceRules extends Contract {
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
            if (stage.oneIn(3)) {
                // A store may read the session again to word its refusal, and find it gone.
                round.readWhile(
                        writer -> {
                            writer.send(new SessionCall.Delete(round.id(), revision));
                            writer.send(
                                    new SessionCall.Delete(round.id(), writer.create(stage.session(round.id(), 20))));
                        },
                        stale -> stale.send(
                                stage.oneIn(2)
                                        ? new SessionCall.Delete(round.id(), 0)
                                        : new SessionCall.Update(stage.session(round.id(), 20), 0)));
                return;
            }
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
}
