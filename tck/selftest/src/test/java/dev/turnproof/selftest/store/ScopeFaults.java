package dev.turnproof.selftest.store;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One query that forgets the scope. */
final class ScopeFaults {
    private ScopeFaults() {}

    static void addTo(Faults faults) {
        faults.add("events are read without the scope")
                .from("google/adk-python#1641")
                .caughtBy("SCOPE-01", "\"tenant2\" read run \"r\" of \"s\" -> 1, last 1, open expected: no events")
                .in(() -> new SoundEvents() {
                    @Override
                    Optional<Map<String, EventPage>> get(String id) {
                        return super.get(id).or(() -> getInAnyScope(id));
                    }
                });

        faults.add("a read after a cursor has no scope")
                .caughtBy("SCOPE-01", "after 1 -> no events, last 1, open expected: no events, last 0")
                .in(() -> new SoundEvents() {
                    @Override
                    public EventPage read(String id, String run, long afterSeq, int limit) {
                        var owners = new SoundEvents();
                        owners.store = store;
                        owners.scope = keysInAnyScope(id).stream()
                                .map(Key::scope)
                                .findFirst()
                                .orElse(scope);
                        return afterSeq == 0 ? super.read(id, run, 0, limit) : owners.read(id, run, afterSeq, limit);
                    }
                });

        faults.add("artifacts are listed without the scope")
                .caughtBy("SCOPE-01", "-> [\"a\"] expected: []")
                .in(() -> new SoundArtifacts() {
                    @Override
                    public List<Artifact> list(String id) {
                        return getInAnyScope(id).orElse(Map.of()).values().stream()
                                .map(StoredArtifact::artifact)
                                .toList();
                    }
                });

        faults.add("the workspace filter replaces the scope")
                .caughtMatching("SCOPE-02", "\"tenant2\" list \\d+ in workspace \"w\" .* expected: \\[\\]")
                .in(() -> new SoundSessions() {
                    private boolean byWorkspace;

                    @Override
                    public CatalogPage list(CatalogQuery query) {
                        byWorkspace = query.workspaceId() != null;
                        return super.list(query);
                    }

                    @Override
                    boolean isListed(Key key) {
                        return byWorkspace || super.isListed(key);
                    }
                });

        faults.add("append lacks the owner check that update has")
                .from("agno-agi/agno#9935")
                .caughtBy("SCOPE-03", "-> revision 2 expected: not_found")
                .in(() -> new SoundSessions() {
                    @Override
                    public long append(Session addition, long expected) {
                        var owners = new SoundSessions();
                        owners.store = store;
                        owners.scope = keysInAnyScope(addition.id()).stream()
                                .map(Key::scope)
                                .findFirst()
                                .orElse(scope);
                        return exists(addition.id())
                                ? super.append(addition, expected)
                                : owners.append(addition, expected);
                    }
                });

        faults.add("a refusal is explained without the scope")
                .caughtBy("SCOPE-03", "-> revision_conflict with 1 expected: not_found")
                .in(() -> new SoundSessions() {
                    @Override
                    void check(String id, long expected) {
                        if (!exists(id) && getInAnyScope(id).isPresent()) {
                            throw new RevisionConflictException(
                                    id, getInAnyScope(id).orElseThrow().revision());
                        }
                        super.check(id, expected);
                    }
                });

        faults.add("saving an id that another scope has does nothing, and says nothing")
                .from("agno-agi/agno#7986")
                .caughtBy("SCOPE-04", "-> nothing expected:")
                .in(() -> new SoundSessions() {
                    @Override
                    void put(String id, Row row) {
                        if (get(id).isPresent() || getInAnyScope(id).isEmpty()) {
                            super.put(id, row);
                        }
                    }
                });

        faults.add("events are purged without the scope")
                .caughtBy("SCOPE-05", "\"tenant1\" read run \"r\" of \"s\" -> no events, last 0, open expected: 1")
                .in(() -> new SoundEvents() {
                    @Override
                    public void purge(String id) {
                        keysInAnyScope(id).forEach(table()::remove);
                    }
                });

        faults.add("artifacts are purged without the scope")
                .caughtBy("SCOPE-05", "-> nothing expected: \"a\" with")
                .in(() -> new SoundArtifacts() {
                    @Override
                    public void purge(String id) {
                        keysInAnyScope(id).forEach(table()::remove);
                    }
                });

        faults.add("a list scans by the scope's prefix")
                .caughtBy("SCOPE-12", "is surplus")
                .in(() -> new SoundSessions() {
                    @Override
                    boolean isListed(Key key) {
                        return key.scope().startsWith(scope);
                    }
                });

        faults.add("the scope goes into LIKE unescaped")
                .from("langchain-ai/langgraph#8300")
                .caughtBy("SCOPE-13", "is surplus")
                .in(() -> new SoundSessions() {
                    @Override
                    boolean isListed(Key key) {
                        return Rewrite.like(scope).test(key.scope());
                    }
                });

        faults.add("only the purge of events ignores the scope's letter case")
                .caughtBy("SCOPE-07", "-> no events, last 0, open")
                .in(() -> new SoundEvents() {
                    @Override
                    public void purge(String id) {
                        keysInAnyScope(id).stream()
                                .filter(key -> key.scope().equalsIgnoreCase(scope))
                                .forEach(table()::remove);
                    }
                });

        faults.add("a purge scans by the id's prefix")
                .caughtBy("SCOPE-35", "-> no events, last 0, open")
                .in(() -> new SoundEvents() {
                    @Override
                    public void purge(String id) {
                        keysWhere(other -> other.startsWith(id + ":") || other.equals(id))
                                .forEach(table()::remove);
                    }
                });

        faults.add("a purge puts the id into LIKE unescaped")
                .caughtBy("SCOPE-36", "-> nothing expected: \"a\" with")
                .in(() -> new SoundArtifacts() {
                    @Override
                    public void purge(String id) {
                        keysWhere(Rewrite.like(id)).forEach(table()::remove);
                    }
                });

        faults.add("the id becomes part of a path unchecked")
                .from("NousResearch/hermes-agent#54852")
                .caughtBy("SCOPE-45", "the store made \"..")
                .in(() -> new SoundSessions() {
                    @Override
                    long save(Session session) {
                        Path copy =
                                store.directory.resolve(session.id() + ".json").normalize();
                        // One level above the storage is still the kit's own temporary folder. Nothing goes further.
                        if (store.directory.getParent().equals(copy.getParent())) {
                            Io.unchecked(() -> Files.writeString(copy, session.encode()));
                        }
                        return super.save(session);
                    }
                });

        faults.add("scopes share 64 buckets")
                .caughtBy("SCOPE-50", "-> already_exists")
                .filingScopesAs(scope -> String.valueOf(Math.floorMod(scope.hashCode(), 64)));
    }
}
