package dev.turnproof.engine.internal.session;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.conversation.Archive;
import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.Lease;
import dev.turnproof.api.conversation.ModelSettings;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.session.SessionSummary;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.engine.internal.config.Digests;
import dev.turnproof.engine.internal.config.Lists;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A session without its lists. Changes are made on the stored JSON, so fields that this version does not know survive.
 *
 * @param revision at which it was read; a changed copy keeps it, as the revision that its write expects
 */
public record Head(SessionRef ref, JsonObject json, long revision) {
    private static final int VERSION = 1;
    private static final String TOMBSTONE = "deleted";

    /** A stored head with none of these texts is idle, and has nothing to settle. */
    static final List<String> SIGNS_OF_WORK = List.of("\"activeTurn\":{", "\"queue\":[{", "\"retiredKeys\":[\"");

    public static Head fresh(Scope scope, SessionSummary summary, ModelSettings settings) {
        JsonObject json = summary.toJson()
                .with("version", VERSION)
                .with("settings", settings.toJson())
                .with("leaseEpoch", 0)
                .with("retiredKeys", JsonArray.EMPTY);
        return new Head(new SessionRef(scope, summary.id()), json, 0).blank();
    }

    /** @throws CorruptRecordException if this engine cannot have written it */
    static Head of(SessionRef ref, StoredSession stored) {
        var head = new Head(ref, Reserve.drop(stored.session().head().json()), stored.revision());
        try {
            if (head.json.integer("version") != VERSION) {
                throw new JsonException(
                        "it has version " + head.json.get("version") + ", and this engine knows " + VERSION);
            }
            for (SessionList list : SessionList.values()) {
                head.json.array(list.field());
            }
            head.json.integer("leaseEpoch");
            var unused = List.of(head.key(), head.retiredKeys(), head.view(Transcript.EMPTY));
            return head;
        } catch (JsonException e) {
            throw new CorruptRecordException("session \"" + ref.id() + "\" is damaged: " + e.getMessage(), e);
        }
    }

    public static boolean isTombstone(SessionSummary summary) {
        return summary.retention().equals(TOMBSTONE);
    }

    /** What events, artifacts and traces are filed under. */
    public String key() {
        return json.string("storageKey");
    }

    /** Keys whose events, artifacts and traces have yet to be purged. */
    public List<String> retiredKeys() {
        return json.array("retiredKeys").strings();
    }

    public boolean deleted() {
        return json.string("retention").equals(TOMBSTONE);
    }

    public ModelSettings settings() {
        return ModelSettings.fromJson(json.object("settings"));
    }

    public @Nullable Ticket active() {
        return json.objectOrNull("activeTurn", Ticket::new);
    }

    public boolean isActive(String key, String runId) {
        Ticket active = active();
        return active != null && active.runId().equals(runId) && key().equals(key);
    }

    /** With the cancelled prompts, which keep their places so that turns are recorded in the order of their prompts. */
    public List<Ticket> queue() {
        return json.array("queue").mapObjects(Ticket::new);
    }

    /** The queue as callers see it. */
    public List<Ticket> waiting() {
        return queue().stream().filter(ticket -> ticket.cancelReason() == null).toList();
    }

    /** The active or queued turn that this run belongs to. */
    public Optional<Ticket> ticketOf(String runId) {
        return Stream.concat(Stream.ofNullable(active()), queue().stream())
                .filter(ticket -> ticket.runIds().contains(runId))
                .findFirst();
    }

    public @Nullable Lease lease() {
        return json.objectOrNull("lease", Lease::fromJson);
    }

    public long contextTokens() {
        return json.integer("contextTokens");
    }

    public @Nullable String lastPrompt() {
        Ticket active = active();
        return active == null ? json.stringOrNull("lastPrompt") : active.prompt();
    }

    public Conversation view(Transcript lists) {
        Ticket active = active();
        return new Conversation(
                SessionSummary.fromJson(json),
                revision,
                settings(),
                active == null ? null : active.turn(),
                waiting().stream().map(Ticket::turn).toList(),
                lease(),
                contextTokens(),
                json.array("archives").mapObjects(Archive::fromJson),
                lastPrompt(),
                lists.history(),
                lists.messages(),
                lists.turns());
    }

    /** This head, unless the caller named another revision. */
    public Head requireRevision(@Nullable Long expected) {
        if (expected != null && expected != revision) {
            throw new RevisionConflictException(ref.id(), revision);
        }
        return this;
    }

    public Head edit(UnaryOperator<JsonObject> change) {
        return new Head(ref, change.apply(json), revision);
    }

    public Head touched(Instant now) {
        return edit(j -> j.with("updatedAt", Times.format(now)));
    }

    public Head withActive(Ticket ticket) {
        return edit(j -> j.with("activeTurn", ticket.json()));
    }

    public Head withQueue(List<Ticket> queue) {
        return edit(j -> j.with("queue", JsonArray.of(queue, Ticket::json)));
    }

    public Head cancellingQueued(String runId, String reason) {
        return withQueue(queue().stream()
                .map(ticket -> ticket.runId().equals(runId) ? ticket.cancelling(reason) : ticket)
                .toList());
    }

    /** A prompt is in the head only once, so that a store which took it into the queue also takes this. */
    public Head activating(Ticket ticket) {
        return withActive(ticket).edit(j -> j.without("lastPrompt"));
    }

    /** With the first queued prompt as the active turn, or with none. */
    public Head advanced() {
        List<Ticket> queue = queue();
        return queue.isEmpty()
                ? edit(j -> j.with("lastPrompt", lastPrompt()).without("activeTurn"))
                : withQueue(queue.subList(1, queue.size())).activating(queue.get(0));
    }

    /** With the active turn going on in another run. */
    public Head continuedAs(String runId) {
        Ticket active = requireNonNull(active());
        // An answer and a queued prompt that raced with one request id must not share a log.
        List<Ticket> queue = queue().stream()
                .map(queued -> queued.runId().equals(runId) ? queued.withRunIds(List.of(Digests.uuid(runId))) : queued)
                .toList();
        return withQueue(queue).withActive(active.withRunIds(Lists.join(active.runIds(), List.of(runId))));
    }

    public Head leased(String owner, Instant until) {
        long token = json.integer("leaseEpoch") + 1;
        return edit(j -> j.with("leaseEpoch", token).with("lease", new Lease(owner, token, until).toJson()));
    }

    public Head renewed(Instant until) {
        return edit(j -> j.with("lease", j.object("lease").with("expiresAt", Times.format(until))));
    }

    public Head released() {
        return edit(j -> j.without("lease"));
    }

    public Head withContext(long tokens, List<Archive> moreArchives) {
        List<Json> added = JsonArray.of(moreArchives, Archive::toJson).items();
        return edit(j -> j.with("contextTokens", tokens)
                .with("archives", JsonArray.of(Lists.join(j.array("archives").items(), added))));
    }

    /** Emptied, under a new key, with the old one retired. */
    public Head reset() {
        List<String> retired = Lists.join(retiredKeys(), List.of(key()));
        return blank().edit(j -> j.with("retiredKeys", JsonArray.of(retired, Json::of)));
    }

    /** What stands for a deleted session until its keys are purged. */
    public Head tombstone() {
        return reset().edit(j -> j.with("retention", TOMBSTONE).with("name", ""));
    }

    public Head purged() {
        return edit(j -> j.with("retiredKeys", JsonArray.EMPTY));
    }

    private Head blank() {
        JsonObject empty = json.without("activeTurn")
                .without("lease")
                .without("lastPrompt")
                .with("storageKey", UUID.randomUUID().toString())
                .with("queue", JsonArray.EMPTY)
                .with("archives", JsonArray.EMPTY)
                .with("contextTokens", 0);
        for (SessionList list : SessionList.values()) {
            empty = empty.with(list.field(), JsonArray.EMPTY);
        }
        return new Head(ref, empty, revision);
    }
}
