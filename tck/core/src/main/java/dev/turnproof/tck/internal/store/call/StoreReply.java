package dev.turnproof.tck.internal.store.call;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.error.SequenceConflictException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.error.StoreException;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What came back from a {@link StoreCall}, or what should have. */
public sealed interface StoreReply {
    StoreReply DONE = new Plain("done");
    StoreReply NOTHING = new Plain("nothing");
    StoreReply ALREADY_EXISTS = new Refused("already_exists", 0);
    StoreReply NOT_FOUND = new Refused("not_found", 0);
    StoreReply CORRUPT = new Refused("corrupt", 0);
    StoreReply INVALID_CURSOR = new Refused("invalid_cursor", 0);
    StoreReply RUN_CLOSED = new Refused("run_closed", 0);
    StoreReply REJECTED = new Refused("rejected", 0);

    String describe();

    static StoreReply revisionConflict(long actualRevision) {
        return new Refused("revision_conflict", actualRevision);
    }

    static StoreReply sequenceConflict(long lastSeq) {
        return new Refused("sequence_conflict", lastSeq);
    }

    static StoreReply of(StoreException error) {
        if (error instanceof StorageException) {
            return new Failed(Show.error(error).replaceFirst("^StorageException: ", ""));
        }
        if (error instanceof RevisionConflictException conflict) {
            return revisionConflict(conflict.actualRevision());
        }
        return new Refused(error.code(), error instanceof SequenceConflictException conflict ? conflict.lastSeq() : 0);
    }

    /** Such as "1..3", or each number if they are not consecutive. */
    static String numbers(List<StoredEvent> events) {
        if (events.isEmpty()) {
            return "no events";
        }
        long first = events.get(0).seq();
        boolean consecutive =
                IntStream.range(0, events.size()).allMatch(i -> events.get(i).seq() == first + i);
        return consecutive && events.size() > 1
                ? first + ".." + (first + events.size() - 1)
                : some(events.stream().map(event -> String.valueOf(event.seq())).toList());
    }

    private static String some(List<String> items) {
        return items.stream().limit(4).collect(Collectors.joining(", "))
                + (items.size() > 4 ? " and " + (items.size() - 4) + " more" : "");
    }

    record Plain(String describe) implements StoreReply {}

    record Revision(long revision) implements StoreReply {
        @Override
        public String describe() {
            return "revision " + revision;
        }
    }

    record Found(StoredSession stored) implements StoreReply {
        @Override
        public String describe() {
            return Show.text(stored.session().summary().name()) + " at revision " + stored.revision();
        }
    }

    record Page(CatalogPage page) implements StoreReply {
        @Override
        public String describe() {
            List<CatalogEntry> entries = page.entries();
            String listed = entries.size() == 1
                    ? Show.text(entries.get(0).id()) + " at revision "
                            + entries.get(0).revision()
                    : some(entries.stream().map(entry -> Show.text(entry.id())).toList());
            return "[" + listed + "]" + (page.nextCursor() == null ? "" : " and a cursor");
        }
    }

    record Events(EventPage page) implements StoreReply {
        @Override
        public String describe() {
            return numbers(page.events()) + ", last " + page.lastSeq() + (page.closed() ? ", closed" : ", open");
        }
    }

    record Content(StoredArtifact stored) implements StoreReply {
        @Override
        public String describe() {
            return Show.text(stored.artifact().id()) + " with " + Show.count(stored.content().length, "byte");
        }
    }

    record Artifacts(List<Artifact> artifacts) implements StoreReply {
        public Artifacts {
            artifacts = List.copyOf(artifacts);
        }

        @Override
        public String describe() {
            return "["
                    + some(artifacts.stream()
                            .map(artifact -> Show.text(artifact.id()))
                            .toList()) + "]";
        }
    }

    /** @param actual the revision or last number that a conflict names */
    record Refused(String code, long actual) implements StoreReply {
        @Override
        public String describe() {
            return code.endsWith("_conflict") ? code + " with " + actual : code;
        }
    }

    /** A storage error, or anything else that is no answer of the contract. */
    record Failed(String reason) implements StoreReply {
        @Override
        public String describe() {
            return "an error";
        }
    }
}
