package dev.turnproof.tck.internal.store.spec;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.store.call.StoreReply;
import java.util.List;
import java.util.Optional;

/** Says how a store's reply differs from the right one. */
public final class Mismatches {
    private Mismatches() {}

    public static Mismatch between(StoreReply expected, StoreReply observed) {
        String words = expected.describe();
        return new Mismatch(
                kind(expected, observed),
                words.equals(observed.describe()) ? "exactly what was saved" : words,
                observed instanceof StoreReply.Failed failed
                        ? failed.reason()
                        : difference(expected, observed).orElse(""));
    }

    private static MismatchKind kind(StoreReply expected, StoreReply observed) {
        if (observed instanceof StoreReply.Failed || observed.equals(StoreReply.CORRUPT)) {
            return MismatchKind.ERROR;
        }
        if (observed instanceof StoreReply.Refused || expected instanceof StoreReply.Refused) {
            return observed instanceof StoreReply.Refused
                    ? MismatchKind.WRONGLY_REFUSED
                    : MismatchKind.WRONGLY_ACCEPTED;
        }
        if (observed instanceof StoreReply.Revision
                || (expected instanceof StoreReply.Found wanted
                        && observed instanceof StoreReply.Found found
                        && wanted.stored().session().equals(found.stored().session()))) {
            return MismatchKind.WRONG_REVISION;
        }
        return MismatchKind.between(ids(expected), ids(observed));
    }

    /** What tells the items of a reply apart. */
    private static List<?> ids(StoreReply reply) {
        if (reply instanceof StoreReply.Page listed) {
            return listed.page().entries().stream().map(CatalogEntry::id).toList();
        }
        if (reply instanceof StoreReply.Events read) {
            return read.page().events().stream().map(StoredEvent::seq).toList();
        }
        if (reply instanceof StoreReply.Artifacts listed) {
            return listed.artifacts().stream().map(Artifact::id).toList();
        }
        return reply.equals(StoreReply.NOTHING) ? List.of() : List.of("the record");
    }

    private static Optional<String> difference(StoreReply expected, StoreReply observed) {
        if (expected instanceof StoreReply.Found wanted && observed instanceof StoreReply.Found found) {
            return Difference.between(
                    "session",
                    wanted.stored().session().json(),
                    found.stored().session().json());
        }
        if (expected instanceof StoreReply.Page wanted && observed instanceof StoreReply.Page found) {
            List<CatalogEntry> due = wanted.page().entries();
            List<CatalogEntry> shown = found.page().entries();
            return Difference.between(
                            "page",
                            JsonArray.of(due, entry -> Json.of(entry.id())),
                            JsonArray.of(shown, entry -> Json.of(entry.id())))
                    .or(() -> Difference.between(
                            "entries",
                            JsonArray.of(due, CatalogEntry::toJson),
                            JsonArray.of(shown, CatalogEntry::toJson)));
        }
        if (expected instanceof StoreReply.Events wanted && observed instanceof StoreReply.Events found) {
            return Difference.between(
                    "events",
                    JsonArray.of(wanted.page().events(), StoredEvent::json),
                    JsonArray.of(found.page().events(), StoredEvent::json));
        }
        if (expected instanceof StoreReply.Content wanted && observed instanceof StoreReply.Content found) {
            return Difference.between(
                            "artifact",
                            wanted.stored().artifact().json(),
                            found.stored().artifact().json())
                    .or(() -> Difference.between(
                            "content", wanted.stored().content(), found.stored().content()));
        }
        if (expected instanceof StoreReply.Artifacts wanted && observed instanceof StoreReply.Artifacts found) {
            return Difference.between(
                    "artifacts",
                    JsonArray.of(wanted.artifacts(), Artifact::json),
                    JsonArray.of(found.artifacts(), Artifact::json));
        }
        return Optional.empty();
    }
}
