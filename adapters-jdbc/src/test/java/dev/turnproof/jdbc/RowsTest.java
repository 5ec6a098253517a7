package dev.turnproof.jdbc;

import static dev.turnproof.jdbc.Samples.HUGE;
import static dev.turnproof.jdbc.Samples.SCOPE;
import static dev.turnproof.jdbc.Samples.artifact;
import static dev.turnproof.jdbc.Samples.event;
import static dev.turnproof.jdbc.Samples.session;
import static dev.turnproof.jdbc.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.SessionRepository;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the kit cannot see or do from outside: which rows there are, and what happens when some are lost. */
class RowsTest extends OnEachDatabase {
    private JdbcStore store;
    private SessionRepository sessions;

    @BeforeEach
    void open() {
        store = tables.open();
        sessions = store.sessions(SCOPE);
    }

    @AfterEach
    void close() {
        if (store != null) {
            store.close();
        }
    }

    @Test
    void deleteAndPurgeLeaveNoRowYetRevisionsRise() {
        long revision = sessions.append(with(session("s", HUGE), "name", HUGE), sessions.create(session("s", "a")));
        store.events(SCOPE).append("s", "r", event(1, HUGE, true));
        store.artifacts(SCOPE).put("s", artifact("a"), new byte[3]);

        sessions.delete("s", revision);
        store.events(SCOPE).purge("s");
        store.artifacts(SCOPE).purge("s");

        for (String table : List.of("sessions", "session_parts", "runs", "events", "artifacts", "artifact_parts")) {
            assertThat(tables.number("SELECT count(*) FROM turnproof_" + table))
                    .as(table)
                    .isZero();
        }
        assertThat(sessions.create(session("s"))).isGreaterThan(revision);
    }

    @Test
    void anAppendAddsOneRowForItsItemsAndDropsAnOversizedHead() {
        long revision = sessions.create(with(session("s", "a"), "draft", HUGE));
        revision = sessions.append(session("s", "b", "c"), revision);
        sessions.append(session("s"), revision);

        assertThat(tables.number("SELECT count(*) FROM turnproof_session_parts"))
                .isEqualTo(2);
        assertThat(sessions.read("s").orElseThrow().session()).isEqualTo(session("s", "a", "b", "c"));
    }

    @Test
    void aLostRowIsDamageAndNeverAShorterRecord() {
        long last = sessions.append(session("s", "b"), sessions.create(session("s", "a")));
        store.events(SCOPE).append("s", "r", event(1));
        store.events(SCOPE).append("s", "r", event(2));
        store.artifacts(SCOPE).put("s", artifact("a"), new byte[Parts.BYTES + 1]);

        tables.update("DELETE FROM turnproof_session_parts WHERE revision = ?", last);
        tables.update("DELETE FROM turnproof_events WHERE seq = 2");
        tables.update("DELETE FROM turnproof_artifact_parts WHERE part = 1");

        assertThatThrownBy(() -> sessions.read("s")).isInstanceOf(CorruptRecordException.class);
        assertThatThrownBy(() -> store.events(SCOPE).read("s", "r", 0, 9)).isInstanceOf(CorruptRecordException.class);
        assertThatThrownBy(() -> store.artifacts(SCOPE).read("s", "a")).isInstanceOf(CorruptRecordException.class);
    }

    @Test
    void aDamagedSummaryDoesNotEndTheCatalogEarly() {
        List.of("a", "b", "c", "d", "e").forEach(id -> sessions.create(session(id)));
        tables.update("UPDATE turnproof_sessions SET summary = ? WHERE session_id IN (?, ?)", "{", "a", "b");

        CatalogPage page = sessions.list(CatalogQuery.first(2));

        assertThat(page.entries()).extracting(CatalogEntry::id).containsExactly("c", "d");
        assertThat(sessions.list(CatalogQuery.first(2).withCursor(page.nextCursor()))
                        .entries())
                .extracting(CatalogEntry::id)
                .containsExactly("e");
    }

    @Test
    void aNameTooLargeForARowIsStillListed() {
        long revision = sessions.create(with(session("s"), "name", HUGE));

        assertThat(sessions.list(CatalogQuery.first(1)).entries())
                .containsExactly(
                        new CatalogEntry(with(session("s"), "name", HUGE).summary(), revision));
    }

    @Test
    void aSearchOfHeadsPassesOverOtherSessionsAndScopes() {
        sessions.create(with(session("first"), "a", "é"));
        sessions.create(with(session("second é"), "b", "é"));
        sessions.create(with(with(session("huge"), "name", HUGE), "a", ""));
        sessions.create(with(session("quoted"), "name", "\"a\":"));
        sessions.create(with(session("other case"), "A", ""));
        store.sessions(new Scope("other")).create(with(session("foreign"), "a", ""));

        assertThat(sessions.searchHeads(List.of("\"a\":", "\"b\":")))
                .containsExactlyInAnyOrder("first", "second é", "huge");
    }
}
