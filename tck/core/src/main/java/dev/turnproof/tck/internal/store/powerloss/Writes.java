package dev.turnproof.tck.internal.store.powerloss;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.session.SessionSummary;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;

/** Makes writes whose content differs from that of every other, so that a mix of two never passes for either. */
final class Writes {
    private static final Instant START = Instant.parse("2027-01-02T03:04:05.678Z");

    private final Names names;
    private final Random random;
    private int made;

    Writes(Names names, Random random) {
        this.names = names;
        this.random = random;
    }

    Write create(String id, int bytes) {
        Session session = session(id, bytes, 0);
        return new Write(
                "create " + Show.text(id),
                client -> client.save(id, last -> client.sessions().create(session)));
    }

    Write update(String id, int bytes) {
        Session session = session(id, bytes, 0);
        return new Write(
                "update " + Show.text(id),
                client -> client.save(id, last -> client.sessions().update(session, last)));
    }

    /** @param headBytes go into the head, which the next write supersedes */
    Write append(String id, int bytes, int headBytes) {
        Session addition = session(id, bytes, headBytes);
        return new Write(
                "append to " + Show.text(id),
                client -> client.save(id, last -> client.sessions().append(addition, last)));
    }

    Write delete(String id) {
        return new Write("delete " + Show.text(id), client -> client.sessions().delete(id, client.revision(id)));
    }

    /** A list may build or mend an index on disk. */
    Write list() {
        return new Write("list", client -> client.sessions().list(CatalogQuery.first(10)));
    }

    Write appendEvents(String run, long firstSeq, int count, boolean close) {
        var batch = new EventBatch(
                LongStream.range(firstSeq, firstSeq + count)
                        .mapToObj(seq -> new StoredEvent(
                                JsonObject.EMPTY.with("seq", seq).with("text", text(20 + random.nextInt(600)))))
                        .toList(),
                close);
        return new Write(
                "append " + Show.count(count, "event") + " to " + Show.text(run) + (close ? " and close it" : ""),
                client -> client.events().append(names.owner(), run, batch));
    }

    Write purgeEvents() {
        return new Write("purge events", client -> client.events().purge(names.owner()));
    }

    Write put(String id, int bytes) {
        var artifact = new Artifact(JsonObject.EMPTY.with("id", id).with("title", text(12)));
        var content = new byte[bytes];
        random.nextBytes(content);
        return new Write(
                "put artifact " + Show.text(id) + " of " + Show.count(bytes, "byte"),
                client -> client.artifacts().put(names.owner(), artifact, content));
    }

    Write purgeArtifacts() {
        return new Write("purge artifacts", client -> client.artifacts().purge(names.owner()));
    }

    private Session session(String id, int bytes, int headBytes) {
        made++;
        var summary = new SessionSummary(
                id,
                "version " + made,
                "persistent",
                random.nextBoolean() ? names.workspace() : null,
                random.nextInt(4) == 0,
                random.nextInt(4) == 0 ? START : null,
                START,
                START.plusSeconds(made));
        return Session.of(summary.toJson().with("notes", text(headBytes)))
                .withItems(SessionList.HISTORY, List.of(message(bytes / 2)))
                .withItems(SessionList.MESSAGES, List.of(message(bytes / 2)));
    }

    private Json message(int bytes) {
        return JsonObject.EMPTY.with("role", "user").with("content", text(bytes));
    }

    private String text(int length) {
        var letters = new char[length];
        for (int i = 0; i < length; i++) {
            letters[i] = (char) ('a' + random.nextInt(26));
        }
        return new String(letters);
    }
}
