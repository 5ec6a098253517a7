package dev.turnproof.selftest.store;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The baseline's faults of revisions, races and kills. */
final class BaselineWriteFaults {
    private BaselineWriteFaults() {}

    static void addTo(Faults faults) {
        faults.add("an update ignores the revision")
                .from("agno-agi/agno#7479")
                .caughtBy("REV-02", "-> revision 3 expected: revision_conflict with 2")
                .in(() -> new SoundSessions() {
                    @Override
                    public long update(Session session, long expected) {
                        return super.update(session, revision(session.id()));
                    }
                });

        faults.add("a delete ignores the revision")
                .caughtBy("REV-03", "-> done expected: revision_conflict with 2")
                .in(() -> new SoundSessions() {
                    @Override
                    public void delete(String id, long expected) {
                        super.delete(id, revision(id));
                    }
                });

        faults.add("too high a revision is accepted")
                .caughtBy("REV-04", "-> revision 2 expected: revision_conflict with 1")
                .accepting((expected, actual) -> expected >= actual);

        faults.add("create overwrites")
                .caughtBy("REV-06", "-> revision 2 expected: already_exists")
                .in(() -> new SoundSessions() {
                    @Override
                    boolean exists(String id) {
                        return false;
                    }
                });

        faults.add("an update inserts")
                .caughtBy("REV-07", "-> revision 1 expected: not_found")
                .in(() -> new SoundSessions() {
                    @Override
                    public long update(Session session, long expected) {
                        return exists(session.id()) ? super.update(session, expected) : save(session);
                    }
                });

        faults.add("a conflict is an untyped error")
                .caughtBy("REV-02", "-> an error expected: revision_conflict with 2")
                .accepting((expected, actual) -> {
                    if (!expected.equals(actual)) {
                        throw new IllegalStateException("stale revision");
                    }
                    return true;
                });

        faults.add("the revision starts again after a delete")
                .caughtBy("REV-09", "-> revision 1 expected: a revision above")
                .in(() -> new SoundSessions() {
                    @Override
                    void remove(String id) {
                        drop(id);
                    }
                });

        faults.add("an update merges, so a cleared field stays")
                .caughtBy("HIST-03", "should not be there")
                .in(() -> new SoundSessions() {
                    @Override
                    JsonObject body(Session session) {
                        return find(session.id())
                                .flatMap(Row::body)
                                .orElse(JsonObject.EMPTY)
                                .withAll(session.json());
                    }
                });

        faults.add("the revision is checked, and then the write is unconditional")
                .caughtBy("REV-40", "expects: revision_conflict")
                .in(() -> new SoundSessions() {
                    @Override
                    public long update(Session session, long expected) {
                        check(session.id(), expected);
                        interlude();
                        return save(session);
                    }
                });

        faults.add("a write is atomic within one process only")
                .caughtMatching("REV-40", "expects: (revision_conflict|\"v\\d+\" at revision)")
                .onFiles(() -> new SoundStore() {
                    @Override
                    boolean locksOutOtherProcesses() {
                        return false;
                    }

                    @Override
                    Path writeFile(Path file, byte[] content) throws IOException {
                        linger();
                        return super.writeFile(file, content);
                    }
                });

        faults.add("a write is acknowledged, and flushed 200 ms later")
                .caughtMatching("DUR-40", "(killed|opened again)\\).*\\n.*read \"s\" -> nothing expected:")
                .onFiles(() -> new SoundSessions() {
                    private final Map<String, Row> pending = new HashMap<>();

                    @Override
                    Optional<Row> get(String id) {
                        return Optional.ofNullable(pending.get(id)).or(() -> super.get(id));
                    }

                    @Override
                    void put(String id, Row row) {
                        pending.put(id, row);
                        CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS)
                                .execute(() -> store.locked(() -> {
                                    super.put(id, pending.get(id));
                                    return id;
                                }));
                    }
                });

        faults.add("a file is overwritten in place")
                .from("coder/xum#826")
                .caughtMatching("DUR-41", "corrupt")
                .onFiles(() -> new SoundStore() {
                    @Override
                    Path writeFile(Path file, byte[] content) throws IOException {
                        Files.write(file, Arrays.copyOf(content, content.length / 2));
                        linger();
                        return Files.write(
                                file,
                                Arrays.copyOfRange(content, content.length / 2, content.length),
                                StandardOpenOption.APPEND);
                    }
                });
    }
}
