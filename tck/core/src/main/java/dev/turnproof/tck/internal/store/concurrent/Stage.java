package dev.turnproof.tck.internal.store.concurrent;

import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.explorer.generate.Bytes;
import dev.turnproof.tck.internal.explorer.generate.Texts;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.Call;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.Key;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.probe.Caller;
import dev.turnproof.tck.internal.store.probe.Change;
import dev.turnproof.tck.internal.store.probe.Samples;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;

/** The scope, history and samples of one race or kill rule. Sizes are cut to the declared limits. */
public final class Stage {
    /** Room in a record for all but its bulk. */
    private static final int MARGIN = 4_000;

    private final Caller caller;
    private final History history = new History();
    private final Samples samples = new Samples();
    private final Scope scope;
    private final DeclaredLimits limits;

    Stage(Trial trial) {
        this.caller = new Caller(trial);
        this.scope = trial.newScope();
        this.limits = trial.claims().limits();
        trial.cleanUp(() -> history.keys().forEach(caller::erase));
    }

    /** An ordinary id, within the declared limits. */
    public String id(String name) {
        return limits.id(name);
    }

    public boolean oneIn(int chances) {
        return caller.trial().random().nextInt(chances) == 0;
    }

    /** Moves in the catalog with each write, and between its filters. */
    public Session session(String id, int bytes) {
        Random random = caller.trial().random();
        return Change.apply(
                samples.session(id),
                Change.updatedAt(random.nextInt(1_000)),
                Change.inWorkspace(id(random.nextBoolean() ? "v" : "w")),
                random.nextBoolean() ? Change.archived() : Change.without("archivedAt"),
                Change.field("notes", bulk(bytes, random)));
    }

    /** More events than some stores write in one step: 25 or 100 and, less often, 500 or 1,000. */
    public int manyEvents() {
        return oneIn(3) && limits.recordBytes() > 250_000 ? 1_010 : 110;
    }

    public EventBatch batch(long firstSeq, int count, int bytes, boolean close) {
        int each = Math.min(bytes, limits.recordBytes() - MARGIN - 120 * count) / count;
        return new EventBatch(
                LongStream.range(firstSeq, firstSeq + count)
                        .mapToObj(seq -> samples.event(
                                seq, bulk(Math.max(each, 8), caller.trial().random())))
                        .toList(),
                close);
    }

    public StoredArtifact artifact(String name, int bytes) {
        return samples.artifact(
                id(name),
                Bytes.random(
                        Math.min(bytes, limits.artifactBytes()), caller.trial().random()));
    }

    /** A small write that succeeds under an id that nobody has used. */
    Call firstWrite(Port port, String id) {
        return switch (port) {
            case SESSIONS -> new SessionCall.Create(session(id, 20));
            case EVENTS -> new EventCall.Append(id, id, batch(1, 1, 20, false));
            case ARTIFACTS -> new ArtifactCall.Put(id, artifact("a", 20));
        };
    }

    private Json bulk(int bytes, Random random) {
        return Json.of(Texts.plain(Math.min(bytes, limits.recordBytes() - MARGIN), random));
    }

    Caller caller() {
        return caller;
    }

    History history() {
        return history;
    }

    Lane lane(Via via, String name, int index) {
        return lane(caller.store(via), name, index);
    }

    Lane lane(Store store, String name, int index) {
        return new Lane(caller, history, store, scope, name, index, () -> false);
    }

    /** Removes the keys from the store and, once that is judged too, from the history. */
    void retire(Lane lane, List<Key> keys) {
        keys.forEach(key -> key.remove(lane.in(key.scope())::send));
        history.judge();
        keys.forEach(history::forget);
    }
}
