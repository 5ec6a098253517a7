package dev.turnproof.engine.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.internal.JointAppends;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Store;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** One engine's connection to the shared store. Every call passes the faults, and every commit enters the ledger. */
record FaultyStore(Store real, Faults faults, World.Incarnation process, Ledger ledger, boolean hints, boolean joint)
        implements Store {
    @Override
    public SessionRepository sessions(Scope scope) {
        SessionRepository port = real.sessions(scope);
        class Sessions implements SessionRepository, JointAppends {
            @Override
            public boolean sharesCommitsWith(EventLog events) {
                return joint;
            }

            @Override
            public OptionalLong tryAppend(Session session, long revision, String key, String runId, EventBatch batch) {
                return call(batch.close() ? "joint(ending, turn)" : "joint(lease, opening)", () -> {
                    EventPage log = real.events(scope).read(key, runId, 0, 1);
                    if (log.closed()
                            || log.lastSeq() + 1 != batch.firstSeq()
                            || !port.readHead(session.id())
                                    .map(StoredSession::revision)
                                    .equals(Optional.of(revision))) {
                        return OptionalLong.empty();
                    }
                    assertThat(ledger.purged)
                            .as("purged under a session that still has the key")
                            .doesNotContain(key);
                    long saved = port.append(session, revision);
                    ledger.wrote(session);
                    real.events(scope).append(key, runId, batch);
                    ledger.appended(key, runId, batch);
                    return OptionalLong.of(saved);
                });
            }

            @Override
            public long create(Session session) {
                return write("session.create", session, () -> port.create(session));
            }

            @Override
            public Optional<StoredSession> read(String id) {
                return call("session.read", () -> port.read(id));
            }

            @Override
            public Optional<StoredSession> readHead(String id) {
                return call("session.readHead", () -> port.readHead(id));
            }

            @Override
            public long update(Session session, long revision) {
                boolean compacts = !session.items(SessionList.HISTORY).isEmpty();
                return write(
                        compacts ? "session.update(compaction)" : "session.update",
                        session,
                        () -> port.update(session, revision));
            }

            @Override
            public long append(Session session, long revision) {
                boolean records = !session.items(SessionList.TURNS).isEmpty();
                return write(
                        records ? "session.append(turn)" : "session.append(head)",
                        session,
                        () -> port.append(session, revision));
            }

            @Override
            public void delete(String id, long revision) {
                run("session.delete", () -> port.delete(id, revision));
            }

            @Override
            public CatalogPage list(CatalogQuery query) {
                return call("session.list", () -> port.list(query));
            }
        }
        return new Sessions();
    }

    @Override
    public EventLog events(Scope scope) {
        EventLog port = real.events(scope);
        return new EventLog() {
            @Override
            public void append(String key, String runId, EventBatch batch) {
                run(
                        "event.append("
                                + batch.events()
                                        .get(batch.events().size() - 1)
                                        .json()
                                        .string("type") + ")",
                        () -> {
                            port.append(key, runId, batch);
                            ledger.appended(key, runId, batch);
                        });
            }

            @Override
            public EventPage read(String key, String runId, long afterSeq, int limit) {
                return call("event.read", () -> port.read(key, runId, afterSeq, limit));
            }

            @Override
            public void purge(String key) {
                run("event.purge", () -> {
                    port.purge(key);
                    ledger.purged.add(key);
                });
            }

            @Override
            public Watch watch(String key, String runId, Runnable wake) {
                return hints ? port.watch(key, runId, wake) : () -> {};
            }
        };
    }

    @Override
    public ArtifactRepository artifacts(Scope scope) {
        ArtifactRepository port = real.artifacts(scope);
        return new ArtifactRepository() {
            @Override
            public void put(String key, Artifact artifact, byte[] content) {
                run(
                        artifact.json().bool("archive") ? "artifact.put(archive)" : "artifact.put",
                        () -> port.put(key, artifact, content));
            }

            @Override
            public Optional<StoredArtifact> read(String key, String id) {
                return call("artifact.read", () -> port.read(key, id));
            }

            @Override
            public List<Artifact> list(String key) {
                return call("artifact.list", () -> port.list(key));
            }

            @Override
            public void purge(String key) {
                run("artifact.purge", () -> port.purge(key));
            }
        };
    }

    private long write(String name, Session session, LongSupplier port) {
        return call(name, () -> {
            long revision = port.getAsLong();
            ledger.wrote(session);
            return revision;
        });
    }

    private void run(String name, Runnable port) {
        var unused = call(name, () -> {
            port.run();
            return true;
        });
    }

    private <T> T call(String name, Supplier<T> port) {
        return faults.around(process, name, port);
    }
}
