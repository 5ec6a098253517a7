package dev.turnproof.tck.internal.store.powerloss;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.zip.CRC32;

/** All that can be read from a store, by what was asked for. */
record Contents(Map<String, Json> answers) {
    private static final Json ABSENT = Json.of("absent");

    /** Which reads make up the contents. A list that may lag says nothing about the instant after a restart. */
    record Reads(Names names, Set<Port> ports, boolean withList) {
        Contents from(Client client) {
            return from(client, CatalogEntry::revision);
        }

        /** The model numbers its revisions in its own way, so those that the subject acknowledged take their place. */
        Contents fromModel(Client model, Client subject) {
            return from(model, entry -> subject.revision(entry.id()));
        }

        private Contents from(Client client, ToLongFunction<CatalogEntry> revision) {
            var answers = new LinkedHashMap<String, Json>();
            if (ports.contains(Port.SESSIONS)) {
                readSessions(client, revision, answers);
            }
            if (ports.contains(Port.EVENTS)) {
                for (String run : names.runs()) {
                    EventPage page = client.events().read(names.owner(), run, 0, Limits.EVENT_PAGE);
                    answers.put("run " + Show.text(run), toJson(page));
                }
            }
            if (ports.contains(Port.ARTIFACTS)) {
                for (String id : names.artifacts()) {
                    var found = client.artifacts().read(names.owner(), id);
                    answers.put(
                            "artifact " + Show.text(id),
                            found.map(Contents::toJson).orElse(ABSENT));
                }
                answers.put(
                        "the list of artifacts", JsonArray.of(client.artifacts().list(names.owner()), Artifact::json));
            }
            return new Contents(answers);
        }

        private void readSessions(Client client, ToLongFunction<CatalogEntry> revision, Map<String, Json> answers) {
            for (String id : names.sessions()) {
                Optional<Json> found = client.sessions()
                        .read(id)
                        .map(stored -> stored.session().json().with("revision", revision.applyAsLong(stored.entry())));
                answers.put("session " + Show.text(id), found.orElse(ABSENT));
            }
            if (withList) {
                var page = client.sessions().list(CatalogQuery.first(Limits.CATALOG_PAGE));
                answers.put(
                        "the list of sessions",
                        JsonArray.of(
                                page.entries(), entry -> entry.toJson().with("revision", revision.applyAsLong(entry))));
            }
        }
    }

    /** Why these contents are neither of the two that they may be. */
    String whyNeither(Contents before, Contents after) {
        Optional<String> neither = first(what -> differs(what, before) && differs(what, after));
        if (neither.isPresent()) {
            return difference(neither.get(), before);
        }
        return "the write shows in " + first(what -> differs(what, before)).orElseThrow() + ", but not in "
                + first(what -> differs(what, after)).orElseThrow();
    }

    private Optional<String> first(Predicate<String> test) {
        return answers.keySet().stream().filter(test).findFirst();
    }

    private boolean differs(String what, Contents other) {
        return !answer(what).equals(other.answer(what));
    }

    private String difference(String what, Contents expected) {
        if (answer(what).equals(ABSENT)) {
            return what + " is missing";
        }
        if (expected.answer(what).equals(ABSENT)) {
            return what + " should not be there";
        }
        return Difference.between(what, expected.answer(what), answer(what)).orElseThrow();
    }

    private Json answer(String what) {
        return answers.getOrDefault(what, ABSENT);
    }

    private static Json toJson(EventPage page) {
        return JsonObject.EMPTY
                .with("events", JsonArray.of(page.events(), StoredEvent::json))
                .with("lastSeq", page.lastSeq())
                .with("closed", page.closed());
    }

    private static Json toJson(StoredArtifact stored) {
        var checksum = new CRC32();
        checksum.update(stored.content());
        return JsonObject.EMPTY
                .with("metadata", stored.artifact().json())
                .with("length", stored.content().length)
                .with("checksum", HexFormat.of().toHexDigits((int) checksum.getValue()));
    }
}
