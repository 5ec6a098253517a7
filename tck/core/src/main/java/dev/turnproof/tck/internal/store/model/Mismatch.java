package dev.turnproof.tck.internal.store.model;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.internal.store.call.Reply;
import java.util.Optional;

/**
 * How a reply is wrong.
 *
 * @param expected what should have come back, in a few words
 * @param detail where exactly the two differ; empty if the few words say it all
 */
public record Mismatch(String expected, String detail) {
    public static Mismatch between(Reply expected, Reply observed) {
        String words = expected.describe();
        return new Mismatch(
                words.equals(observed.describe()) ? "exactly what was saved" : words,
                observed instanceof Reply.Failed failed
                        ? failed.reason()
                        : difference(expected, observed).orElse(""));
    }

    private static Optional<String> difference(Reply expected, Reply observed) {
        if (expected instanceof Reply.Found wanted && observed instanceof Reply.Found found) {
            return Difference.between(
                    "session",
                    wanted.stored().session().json(),
                    found.stored().session().json());
        }
        if (expected instanceof Reply.Page wanted && observed instanceof Reply.Page found) {
            return Difference.between("page", ids(wanted), ids(found))
                    .or(() -> Difference.between(
                            "entries",
                            JsonArray.of(wanted.page().entries(), CatalogEntry::toJson),
                            JsonArray.of(found.page().entries(), CatalogEntry::toJson)));
        }
        if (expected instanceof Reply.Events wanted && observed instanceof Reply.Events found) {
            return Difference.between(
                    "events",
                    JsonArray.of(wanted.page().events(), StoredEvent::json),
                    JsonArray.of(found.page().events(), StoredEvent::json));
        }
        if (expected instanceof Reply.Content wanted && observed instanceof Reply.Content found) {
            return Difference.between(
                            "artifact",
                            wanted.stored().artifact().json(),
                            found.stored().artifact().json())
                    .or(() -> Difference.between(
                            "content", wanted.stored().content(), found.stored().content()));
        }
        if (expected instanceof Reply.Artifacts wanted && observed instanceof Reply.Artifacts found) {
            return Difference.between(
                    "artifacts",
                    JsonArray.of(wanted.artifacts(), Artifact::json),
                    JsonArray.of(found.artifacts(), Artifact::json));
        }
        return Optional.empty();
    }

    private static Json ids(Reply.Page reply) {
        return JsonArray.of(reply.page().entries(), entry -> Json.of(entry.id()));
    }
}
