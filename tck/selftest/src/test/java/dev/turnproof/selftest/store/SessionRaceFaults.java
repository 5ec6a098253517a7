package dev.turnproof.selftest.store;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.StoredSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** Calls on sessions that take two steps where they should take one. */
final class SessionRaceFaults {
    private SessionRaceFaults() {}

    static void addTo(Faults faults) {
        faults.add("create looks for the id and then inserts")
                .caughtBy("REV-41", "expects: already_exists")
                .in(() -> new SoundSessions() {
                    @Override
                    boolean exists(String id) {
                        boolean found = super.exists(id);
                        interlude();
                        return found;
                    }
                });

        faults.add("a delete checks and removes in two steps")
                .from("openai/openai-agents-python#4205")
                .caughtBy("REV-42", "No order of these calls")
                .in(() -> new SoundSessions() {
                    @Override
                    void remove(String id) {
                        interlude();
                        super.remove(id);
                    }
                });

        faults.add("an update commits the delete before it writes the replacement")
                .from("spring-projects/spring-ai#6798")
                .caughtMatching("REV-43", "-> (nothing|\\[\\])|: (nothing|\\[\\])")
                .in(() -> new SoundSessions() {
                    @Override
                    public long update(Session session, long expected) {
                        delete(session.id(), expected);
                        interlude();
                        return save(session);
                    }
                });

        faults.add("a read that repairs writes back what has been deleted since")
                .from("repoprompt/repoprompt-ce#863")
                .caughtBy("REV-43", "No order of these calls")
                .in(() -> new SoundSessions() {
                    @Override
                    public Optional<StoredSession> read(String id) {
                        Optional<Row> row = find(id);
                        interlude();
                        row.filter(loaded -> !exists(id)).ifPresent(loaded -> put(id, loaded));
                        return row.map(Row::decode);
                    }
                });

        faults.add("a read takes the body and the revision in two steps")
                .caughtBy("REV-43", "No order of these calls")
                .in(() -> new SoundSessions() {
                    @Override
                    public Optional<StoredSession> read(String id) {
                        Optional<StoredSession> found = super.read(id);
                        interlude();
                        return found.map(stored -> new StoredSession(stored.session(), revision(id)));
                    }
                });

        faults.add("a scope's parent row is looked for and then inserted")
                .from("openai/openai-agents-python#2722")
                .caughtBy("REV-45", "duplicate key in tenants")
                .in(() -> new SoundSessions() {
                    @Override
                    public long create(Session session) {
                        Set<String> tenants = kept("tenants", HashSet::new);
                        if (!tenants.contains(scope)) {
                            interlude();
                            if (!tenants.add(scope)) {
                                throw new StorageException("duplicate key in tenants");
                            }
                        }
                        return super.create(session);
                    }
                });

        faults.add("first saves of different sessions deadlock on a gap lock")
                .from("spring-projects/spring-ai#6655")
                .caughtBy("REV-45", "deadlock found")
                .in(() -> new SoundSessions() {
                    @Override
                    public long create(Session session) {
                        AtomicInteger inGap = kept("gap lock", AtomicInteger::new);
                        inGap.incrementAndGet();
                        interlude();
                        if (inGap.decrementAndGet() > 0) {
                            throw new StorageException("deadlock found");
                        }
                        return super.create(session);
                    }
                });

        faults.add("the current scope is a field that all calls share")
                .caughtBy("SCOPE-60", "No order of these calls")
                .in(() -> new SoundSessions() {
                    @Override
                    void put(String id, Row row) {
                        AtomicReference<String> current = kept("scope", AtomicReference::new);
                        current.set(scope);
                        interlude();
                        table().put(new Key(current.get(), id), row);
                    }
                });

        faults.add("an instance that opens removes the temporary files of others")
                .caughtBy("DUR-30", "NoSuchFileException")
                .onFiles(() -> new SoundStore() {
                    @Override
                    Path writeFile(Path file, byte[] content) throws IOException {
                        Path aside = Files.write(directory.resolve("new.tmp"), content);
                        linger();
                        return Files.move(aside, file, StandardCopyOption.ATOMIC_MOVE);
                    }

                    @Override
                    void open() {
                        Io.unchecked(() -> Files.deleteIfExists(directory.resolve("new.tmp")));
                    }
                });
    }
}
