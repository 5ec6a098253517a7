package dev.turnproof.selftest.store;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import java.util.List;
import java.util.Map;

/** Calls on events and artifacts that take two steps where they should take one. */
final class PortRaceFaults {
    private PortRaceFaults() {}

    static void addTo(Faults faults) {
        faults.add("the last number is checked and the events are written in two steps")
                .caughtBy("REV-44", "No order of these calls")
                .in(() -> new SoundEvents() {
                    @Override
                    void check(String id, String run, EventBatch batch) {
                        super.check(id, run, batch);
                        interlude();
                    }
                });

        faults.add("a session's index of artifacts is rewritten without a lock")
                .caughtBy("REV-45", "No order of these calls")
                .in(() -> new SoundArtifacts() {
                    @Override
                    void put(String id, Map<String, StoredArtifact> shelf) {
                        interlude();
                        super.put(id, shelf);
                    }
                });

        faults.add("the log is closed in a second step")
                .caughtBy("TERM-10", "expects: run_closed")
                .in(() -> new SoundEvents() {
                    @Override
                    void add(String id, String run, List<StoredEvent> events, boolean close) {
                        super.add(id, run, events, false);
                        if (close) {
                            interlude();
                            super.add(id, run, List.of(), true);
                        }
                    }
                });

        faults.add("numbers are handed out before their events are committed")
                .from("akka/akka-persistence-jdbc#96")
                .caughtBy("REPLAY-30", "No order of these calls")
                .in(() -> new SoundEvents() {
                    @Override
                    void save(String id, String run, EventPage log) {
                        super.save(id, run, new EventPage(log(id, run).events(), log.lastSeq(), false));
                        interlude();
                        super.save(id, run, log);
                    }
                });

        faults.add("a batch is committed 100 events at a time")
                .caughtBy("REPLAY-30", "No order of these calls")
                .in(() -> new SoundEvents() {
                    @Override
                    void add(String id, String run, List<StoredEvent> events, boolean close) {
                        if (events.size() > 100) {
                            super.add(id, run, first(100, events), false);
                            interlude();
                            add(id, run, events.subList(100, events.size()), close);
                        } else {
                            super.add(id, run, events, close);
                        }
                    }
                });

        faults.add("a purge removes the runs one after another")
                .caughtBy("REPLAY-31", "No order of these calls")
                .in(() -> new SoundEvents() {
                    @Override
                    public void purge(String id) {
                        for (String run : logs(id).keySet()) {
                            save(id, run, EventPage.EMPTY);
                            interlude();
                        }
                    }
                });

        faults.add("put looks for the id and then writes")
                .caughtBy("ART-30", "expects: already_exists")
                .in(() -> new SoundArtifacts() {
                    @Override
                    byte[] stored(byte[] content) {
                        interlude();
                        return super.stored(content);
                    }
                });

        faults.add("an artifact is visible before its content")
                .caughtBy("ART-31", "with 0 bytes")
                .in(() -> new SoundArtifacts() {
                    @Override
                    void save(String id, Artifact artifact, byte[] content) {
                        super.save(id, artifact, new byte[0]);
                        interlude();
                        super.save(id, artifact, content);
                    }
                });
    }
}
