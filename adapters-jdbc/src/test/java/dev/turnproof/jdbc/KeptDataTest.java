package dev.turnproof.jdbc;

import static dev.turnproof.jdbc.Samples.HUGE;
import static dev.turnproof.jdbc.Samples.SCOPE;
import static dev.turnproof.jdbc.Samples.artifact;
import static dev.turnproof.jdbc.Samples.event;
import static dev.turnproof.jdbc.Samples.session;
import static dev.turnproof.jdbc.Samples.with;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/**
 * Tables that an earlier version wrote, kept as SQL, which every later version must open. A release with a new schema
 * adds a folder, by running this with {@code -Dturnproof.test.keep=schema-N}, and never changes an old one.
 */
class KeptDataTest extends OnEachDatabase {
    private static final Path KEPT = Path.of("src/test/resources/kept");
    private static final String AWKWARD = "Grüße 🙂 \0 \ud83d";
    private static final long DELETED_AT = 3;

    @Test
    void dataOfEveryEarlierSchemaReadsTheSameAndTakesWrites() throws Exception {
        String file = database.name().toLowerCase(Locale.ROOT) + ".sql.gz";
        String keep = System.getProperty("turnproof.test.keep");
        if (keep != null) {
            dump(Files.createDirectories(KEPT.resolve(keep)).resolve(file));
        }
        try (var folders = Files.list(KEPT)) {
            assertThat(folders.toList()).isNotEmpty().allSatisfy(folder -> check(folder.resolve(file)));
        }
    }

    private void check(Path dump) throws Exception {
        tables.builder(tables.pool).dropTables();
        try (var in = new GZIPInputStream(Files.newInputStream(dump))) {
            tables.run(new String(in.readAllBytes(), UTF_8).replace("turnproof_", tables.prefix));
        }
        Store expected = new MemoryStore();
        write(expected);

        try (Store store = tables.open()) {
            assertThat(contents(store).equals(contents(expected)))
                    .as("%s reads the same", dump)
                    .isTrue();
            SessionRepository sessions = store.sessions(SCOPE);
            assertThat(sessions.create(session("deleted"))).isGreaterThan(DELETED_AT);
            sessions.append(
                    session("plain", "d"),
                    sessions.readHead("plain").orElseThrow().revision());
            assertThat(sessions.read("plain").orElseThrow().session())
                    .isEqualTo(session("plain", "a", AWKWARD, "c", "d"));
            store.events(SCOPE).append("plain", "open", event(3));
            store.artifacts(SCOPE).put("plain", artifact("0"), new byte[1]);
            assertThat(store.artifacts(SCOPE).list("plain"))
                    .containsExactly(artifact("z"), artifact("a"), artifact("0"));
        }
    }

    private static void write(Store store) {
        SessionRepository sessions = store.sessions(SCOPE);
        sessions.append(session("plain", AWKWARD, "c"), sessions.create(session("plain", "a")));
        sessions.create(with(session("huge", HUGE), "name", HUGE));
        Session filed = with(with(session("Plain 🙂"), "workspaceId", "w"), "archivedAt", "2027-01-03T00:00:00.000Z");
        sessions.create(Session.of(filed.json().with("pinned", true)));
        long revision = sessions.create(session("deleted"));
        while (revision < DELETED_AT) {
            revision = sessions.update(session("deleted"), revision);
        }
        sessions.delete("deleted", revision);
        store.events(SCOPE).append("plain", "open", event(1));
        store.events(SCOPE).append("plain", "open", event(2, AWKWARD, false));
        store.events(SCOPE).append("plain", "closed", event(1, HUGE, true));
        store.artifacts(SCOPE).put("plain", artifact("z"), new byte[Parts.BYTES + 1]);
        store.artifacts(SCOPE).put("plain", artifact("a"), new byte[0]);
    }

    private static List<Object> contents(Store store) {
        var contents = new ArrayList<Object>();
        CatalogQuery all = CatalogQuery.first(9);
        for (CatalogQuery query : List.of(all, all.withWorkspace("w"), all.withArchived(false))) {
            for (CatalogEntry entry : store.sessions(SCOPE).list(query).entries()) {
                contents.add(entry.summary());
                contents.add(store.sessions(SCOPE).read(entry.id()).map(StoredSession::session));
            }
        }
        List.of("open", "closed")
                .forEach(run -> contents.add(store.events(SCOPE).read("plain", run, 0, 9)));
        List.of("z", "a").forEach(id -> contents.add(store.artifacts(SCOPE).read("plain", id)));
        return contents;
    }

    private void dump(Path file) throws Exception {
        try (Store store = tables.open()) {
            write(store);
        }
        var script = new StringBuilder(JdbcStore.builder(tables.pool).schemaScript());
        for (String table : Schema.TABLES) {
            script.append("DELETE FROM turnproof_").append(table).append(";\n");
            for (String row : tables.sql(sql -> sql.query("SELECT * FROM turnproof_" + table, this::literals))) {
                script.append("INSERT INTO turnproof_%s VALUES %s;\n".formatted(table, row));
            }
        }
        try (var out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(script.toString().getBytes(UTF_8));
        }
    }

    private String literals(ResultSet row) throws SQLException {
        var values = new StringJoiner(", ", "(", ")");
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            Object value = row.getObject(column);
            boolean binary = value instanceof byte[] || value instanceof Blob;
            String start = database == TestDatabase.POSTGRESQL ? "'\\x" : "X'";
            values.add(binary ? start + HexFormat.of().formatHex(row.getBytes(column)) + "'" : String.valueOf(value));
        }
        return values.toString();
    }
}
