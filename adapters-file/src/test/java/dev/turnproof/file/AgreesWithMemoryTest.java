package dev.turnproof.file;

import static dev.turnproof.file.Samples.SCOPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Store;
import dev.turnproof.file.internal.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Drives the catalog's tree and the event logs' pointers through their shapes, beside the in-memory store. */
class AgreesWithMemoryTest {
    private static final int SESSIONS = 300;

    private final Random random = new Random(Long.getLong("fuzz.seed", 1));
    private final Store memory = new MemoryStore();

    @RegisterExtension
    final Warnings warnings = new Warnings();

    @TempDir
    Path root;

    @Test
    void catalogGrowsAndShrinks() throws IOException {
        Path catalog = Layout.catalog(new Layout(root).sessions(SCOPE));
        for (int deletesInTen : new int[] {0, 3, 1, 8}) {
            try (var files = FileStore.open(root)) {
                for (int step = 0; step < 600; step++) {
                    Session session = randomSession();
                    boolean delete = random.nextInt(10) < deletesInTen;
                    boolean append = random.nextBoolean();
                    write(files.sessions(SCOPE), session, delete, append);
                    write(memory.sessions(SCOPE), session, delete, append);
                    if (step % 40 == 0) {
                        assertSameWalk(files, session.id());
                    }
                }
            }
        }
        try (var files = FileStore.open(root)) {
            var sessions = files.sessions(SCOPE);
            walk(sessions, CatalogQuery.first(200)).forEach(entry -> sessions.delete(entry.id(), entry.revision()));
            assertThat(Files.size(catalog)).isEqualTo(2 * 4096);
        }
        // Building the catalog again would hide a fault in keeping it up.
        assertThat(warnings.messages).isEmpty();
    }

    @Test
    void everyEventIsFoundFromEveryCursor() {
        try (var files = FileStore.open(root)) {
            long last = 0;
            for (int i = 0; i < 300; i++) {
                int count = i % 97 == 0 ? 200 : 1 + random.nextInt(3);
                EventBatch batch = Samples.batch(last + 1, count, "é".repeat(random.nextInt(500)), i == 299);
                files.events(SCOPE).append("s", "r", batch);
                memory.events(SCOPE).append("s", "r", batch);
                last += count;
            }
            for (long after = 0; after <= last + 1; after++) {
                int limit = after % 100 == 0 ? 1000 : 1 + random.nextInt(5);
                assertThat(files.events(SCOPE).read("s", "r", after, limit))
                        .isEqualTo(memory.events(SCOPE).read("s", "r", after, limit));
            }
        }
    }

    @Test
    void artifactsKeepTheirOrderWhenACounterTakesOver() {
        try (var files = FileStore.open(root)) {
            for (int i = 0; i < 70; i++) {
                files.artifacts(SCOPE).put("s", Samples.artifact("a" + i), new byte[i]);
                memory.artifacts(SCOPE).put("s", Samples.artifact("a" + i), new byte[i]);
            }
            assertThat(files.artifacts(SCOPE).list("s"))
                    .isEqualTo(memory.artifacts(SCOPE).list("s"));
        }
    }

    private Session randomSession() {
        int number = random.nextInt(SESSIONS);
        String id = number + "i".repeat(number % 3 == 0 ? 250 : 0);
        String name = "n".repeat(random.nextInt(8) == 0 ? random.nextInt(1500) : 5);
        JsonObject json = Samples.session(id, name, "m" + random.nextInt())
                .json()
                .with("workspaceId", randomWorkspace())
                .with("pinned", random.nextInt(5) == 0)
                .with("archivedAt", random.nextBoolean() ? Times.format(Instant.EPOCH) : null)
                .with("updatedAt", Times.format(Instant.ofEpochMilli(random.nextInt(50) - 25)));
        return Session.of(json);
    }

    private String randomWorkspace() {
        return new String[] {null, "w", "ww", "w".repeat(255)}[random.nextInt(4)];
    }

    private static void write(SessionRepository sessions, Session session, boolean delete, boolean append) {
        long revision =
                sessions.readHead(session.id()).map(StoredSession::revision).orElse(0L);
        if (revision == 0) {
            if (!delete) {
                sessions.create(session);
            }
        } else if (delete) {
            sessions.delete(session.id(), revision);
        } else if (append) {
            sessions.append(session, revision);
        } else {
            sessions.update(session, revision);
        }
    }

    private void assertSameWalk(Store files, String sessionId) {
        Boolean archived = new Boolean[] {null, true, false}[random.nextInt(3)];
        var query = new CatalogQuery(1 + random.nextInt(60), null, randomWorkspace(), archived);
        assertThat(walk(files.sessions(SCOPE), query).stream().map(CatalogEntry::summary))
                .isEqualTo(walk(memory.sessions(SCOPE), query).stream()
                        .map(CatalogEntry::summary)
                        .toList());
        assertThat(files.sessions(SCOPE).read(sessionId).map(StoredSession::session))
                .isEqualTo(memory.sessions(SCOPE).read(sessionId).map(StoredSession::session));
    }

    private static List<CatalogEntry> walk(SessionRepository sessions, CatalogQuery query) {
        CatalogPage page = sessions.list(query);
        var entries = new ArrayList<>(page.entries());
        while (page.nextCursor() != null) {
            page = sessions.list(query.withCursor(page.nextCursor()));
            entries.addAll(page.entries());
        }
        return entries;
    }
}
