package dev.turnproof.selftest.store;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.StoredSession;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Stores in which each of two features works alone, and not with the other. */
final class PairFaults {
    private static final int INLINE_BYTES = 60_000;

    private PairFaults() {}

    static void addTo(Faults faults) {
        faults.add("the compressor for large sessions trims each line")
                .caughtBy("HIST-60", "session.")
                .changingSessions(session -> session.encodedSize() < INLINE_BYTES
                        ? session
                        : Rewrite.values(session, Rewrite.texts(text -> text.replace("\r\n", "\n")))
                                .asObject());
        faults.add("the blob of a large batch has a name that long ids overflow")
                .caughtBy("REPLAY-40", "File name too long")
                .in(() -> new SoundEvents() {
                    @Override
                    public void append(String id, String run, EventBatch batch) {
                        if (id.length() + run.length() > 120
                                && JsonArray.of(batch.events(), StoredEvent::json)
                                                .encodedSize()
                                        > INLINE_BYTES) {
                            throw new StorageException("File name too long");
                        }
                        super.append(id, run, batch);
                    }
                });
        faults.add("a large artifact takes its place from a counter that stops at 100")
                .caughtBy("ART-40", "artifacts is out of order")
                .in(() -> new SoundArtifacts() {
                    @Override
                    public List<Artifact> list(String id) {
                        var all = new ArrayList<>(shelf(id).values());
                        if (all.size() > 100 && all.get(all.size() - 1).content().length > INLINE_BYTES) {
                            all.add(99, all.remove(all.size() - 1));
                        }
                        return all.stream().map(StoredArtifact::artifact).toList();
                    }
                });
        faults.add("large content is kept once, and its users are counted in one scope")
                .caughtBy("ART-40", "-> nothing expected:")
                .in(() -> new SoundArtifacts() {
                    @Override
                    public void purge(String id) {
                        List<byte[]> freed = shelf(id).values().stream()
                                .map(StoredArtifact::content)
                                .filter(content -> content.length > INLINE_BYTES)
                                .toList();
                        super.purge(id);
                        table().keys().stream()
                                .filter(key -> !key.scope().equals(store.scopeKey(scope)))
                                .forEach(key -> table().get(key)
                                        .ifPresent(shelf -> shelf.values()
                                                .removeIf(kept -> freed.stream()
                                                        .anyMatch(one -> Arrays.equals(one, kept.content())))));
                    }
                });
        faults.add("an instance stops following another once the journal of changes has rolled over")
                .caughtBy("REV-30", "read \"s\"")
                .in(() -> new SoundSessions() {
                    private final Map<String, StoredSession> seen = new HashMap<>();

                    @Override
                    public Optional<StoredSession> read(String id) {
                        return super.read(id)
                                .map(now -> seen.merge(
                                        id, now, (old, next) -> next.revision() - old.revision() > 100 ? old : next));
                    }
                });
        faults.add("only the fast path append takes no lock against a delete")
                .caughtBy("REV-47", "No order of these calls")
                .in(() -> new SoundSessions() {
                    @Override
                    public long append(Session addition, long expected) {
                        check(addition.id(), expected);
                        Session whole =
                                read(addition.id()).orElseThrow().session().plus(addition);
                        interlude();
                        return exists(addition.id()) ? update(whole, expected) : save(whole);
                    }
                });
    }
}
