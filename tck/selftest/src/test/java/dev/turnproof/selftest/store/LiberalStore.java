package dev.turnproof.selftest.store;

import dev.turnproof.api.error.InvalidCursorException;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** A correct store that uses every freedom the contract leaves it. */
final class LiberalStore extends SoundStore {
    /** Keys come back in another order, and numbers in another spelling. */
    @Override
    JsonObject stored(JsonObject record) {
        Json respelled = Rewrite.values(record, Rewrite.numbers(number -> number.setScale(number.scale() + 1)));
        return Rewrite.values(
                        respelled,
                        Rewrite.objects(object -> JsonObject.of(new TreeMap<>(object.fields()).descendingMap())))
                .asObject();
    }

    @Override
    SoundSessions newSessions() {
        return new LiberalSessions();
    }

    private static final class LiberalSessions extends SoundSessions {
        private static final String SEPARATOR = " & ";

        /** One counter for all scopes that starts near the top, jumps, and also moves on a refusal. */
        @Override
        long nextRevision(String id) {
            return kept("revision", () -> new AtomicLong((1L << 53) - (1L << 32)))
                    .addAndGet(1 + Math.floorMod(id.hashCode(), 1_000));
        }

        @Override
        void check(String id, long expected) {
            nextRevision(id);
            super.check(id, expected);
        }

        @Override
        void remove(String id) {
            drop(id);
        }

        /** A cursor is long, is not safe in a URL, differs each time, and is good only with its own filters. */
        @Override
        public CatalogPage list(CatalogQuery query) {
            String filters = Arrays.asList(scope, query.workspaceId(), query.archived()) + " \"/?#" + "-".repeat(2_000);
            String cursor = query.cursor();
            if (cursor != null && !cursor.startsWith(filters)) {
                throw new InvalidCursorException();
            }
            CatalogPage page = super.list(query.withCursor(
                    cursor == null ? null : cursor.substring(cursor.lastIndexOf(SEPARATOR) + SEPARATOR.length())));
            return new CatalogPage(
                    page.entries(),
                    page.nextCursor() == null ? null : filters + UUID.randomUUID() + SEPARATOR + page.nextCursor());
        }

        /** A damaged session stays in the lists. */
        @Override
        Optional<CatalogEntry> entry(Row row) {
            return Optional.of(entriesByRevision().get(row.revision()));
        }

        @Override
        long save(Session session) {
            long revision = super.save(session);
            entriesByRevision().put(revision, new CatalogEntry(session.summary(), revision));
            return revision;
        }

        private Map<Long, CatalogEntry> entriesByRevision() {
            return kept("catalog", HashMap::new);
        }
    }
}
