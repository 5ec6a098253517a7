package dev.turnproof.tck.internal.store.rules;

import dev.turnproof.api.session.Session;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.Call;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.Reply;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.concurrent.Crash;
import dev.turnproof.tck.internal.store.concurrent.Lane;
import dev.turnproof.tck.internal.store.concurrent.Stage;
import java.util.List;

/** The writes that kills are aimed at. Each reads first, since it cannot know how the last kill ended. */
final class Workloads {
    private static final int PURGED = 8;

    private Workloads() {}

    static Crash.Workload anyWrite(Port port) {
        return switch (port) {
            case SESSIONS -> Workloads::update;
            case EVENTS -> Workloads::append;
            case ARTIFACTS -> Workloads::put;
        };
    }

    static Call update(Stage stage, Lane lane, String id, int bytes) {
        long found = lane.revisionOf(id);
        long revision = found > 0 ? found : lane.create(stage.session(id, bytes));
        Session session = stage.session(id, bytes);
        return stage.oneIn(4) ? new SessionCall.Append(session, revision) : new SessionCall.Update(session, revision);
    }

    static Call createOrDelete(Stage stage, Lane lane, String id, int bytes) {
        long revision = lane.revisionOf(id);
        if (stage.oneIn(2)) {
            return new SessionCall.Delete(id, revision > 0 ? revision : lane.create(stage.session(id, bytes)));
        }
        if (revision > 0) {
            lane.send(new SessionCall.Delete(id, revision));
        }
        return new SessionCall.Create(stage.session(id, bytes));
    }

    /** To the first run that is still open. */
    static Call append(Stage stage, Lane lane, String id, int bytes) {
        int run = 0;
        long last = lane.openEndOf(id, stage.id("r0"));
        while (last < 0 && run < 100) {
            run++;
            last = lane.openEndOf(id, stage.id("r" + run));
        }
        int count = stage.oneIn(5) ? stage.manyEvents() : stage.oneIn(3) ? 1 : 6;
        return new EventCall.Append(
                id,
                stage.id("r" + run),
                stage.batch(Math.max(0, last) + 1, count, bytes, last > 700 || stage.oneIn(3)));
    }

    /** Under the first id that is free, which may be the one that the last kill cut off. */
    static Call put(Stage stage, Lane lane, String id, int bytes) {
        int taken = lane.send(new ArtifactCall.Listing(id)) instanceof Reply.Artifacts listed
                ? listed.artifacts().size()
                : 0;
        return new ArtifactCall.Put(id, stage.artifact("a" + taken, bytes));
    }

    static Crash.Workload purgeOf(List<Port> ports) {
        return (stage, lane, id, bytes) -> {
            boolean events = ports.get(stage.oneIn(2) ? 0 : ports.size() - 1) == Port.EVENTS;
            for (int i = 0; i < PURGED; i++) {
                lane.send(
                        events
                                ? new EventCall.Append(id, stage.id("r" + i), stage.batch(1, 2, 20, i % 2 == 0))
                                : new ArtifactCall.Put(id, stage.artifact("a" + i, 20)));
            }
            return events ? new EventCall.Purge(id) : new ArtifactCall.Purge(id);
        };
    }
}
