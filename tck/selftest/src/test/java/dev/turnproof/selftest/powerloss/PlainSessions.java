package dev.turnproof.selftest.powerloss;

import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.error.NotFoundException;
import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.selftest.powerloss.PlainFiles.Flaw;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** One file for each session: its revision on the first line, and then its JSON. Enough for one scope and thread. */
record PlainSessions(PlainFiles files) implements SessionRepository {
    @Override
    public long create(Session session) {
        if (read(session.id()).isPresent()) {
            throw new AlreadyExistsException(session.id());
        }
        return save(session);
    }

    @Override
    public Optional<StoredSession> read(String sessionId) {
        return readFile(sessionId + ".json");
    }

    @Override
    public long update(Session session, long expectedRevision) {
        requireAt(session.id(), expectedRevision);
        return save(session);
    }

    @Override
    public void delete(String sessionId, long expectedRevision) {
        requireAt(sessionId, expectedRevision);
        files.delete(sessionId + ".json");
        saveList();
    }

    @Override
    public CatalogPage list(CatalogQuery query) {
        String saved = files.readOrNull("list");
        return CatalogPage.of(
                query, saved == null ? entries() : Json.parse(saved).asArray().mapObjects(CatalogEntry::fromJson));
    }

    private long save(Session session) {
        String counted = files.readOrNull("counter");
        long highest =
                entries().stream().mapToLong(CatalogEntry::revision).max().orElse(0);
        long revision = 1 + Math.max(highest, counted != null && counted.matches("\\d+") ? Long.parseLong(counted) : 0);
        if (files.flaw() == Flaw.COUNTER_NOT_SYNCED) {
            files.replaceWithoutSync("counter", String.valueOf(revision));
        } else {
            files.replace("counter", String.valueOf(revision));
        }
        files.replace(session.id() + ".json", revision + "\n" + session.encode());
        saveList();
        return revision;
    }

    private void saveList() {
        if (files.flaw() == Flaw.LIST_IN_SECOND_FILE) {
            files.replace("list", JsonArray.of(entries(), CatalogEntry::toJson).toString());
        }
    }

    private List<CatalogEntry> entries() {
        return files.namesEndingIn(".json").stream()
                .map(name -> readFile(name).orElseThrow().entry())
                .sorted(Comparator.comparing(entry -> entry.summary().position()))
                .toList();
    }

    private Optional<StoredSession> readFile(String name) {
        return Optional.ofNullable(files.readOrNull(name)).map(text -> {
            int lineEnd = text.indexOf('\n');
            return new StoredSession(
                    Session.decode(text.substring(lineEnd + 1)), Long.parseLong(text.substring(0, lineEnd)));
        });
    }

    private void requireAt(String sessionId, long expectedRevision) {
        long revision = read(sessionId)
                .orElseThrow(() -> new NotFoundException(sessionId))
                .revision();
        if (revision != expectedRevision) {
            throw new RevisionConflictException(sessionId, revision);
        }
    }
}
