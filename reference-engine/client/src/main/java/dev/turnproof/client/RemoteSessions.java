package dev.turnproof.client;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.ModelSettings;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.client.Transport.Response;
import dev.turnproof.client.internal.Paths;
import java.net.http.HttpRequest;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The sessions of the token's scope. A change names the copy that it is based on, and is refused with
 * {@code revision_conflict} if the server has moved on; {@link #get} then gives the server's version.
 */
public final class RemoteSessions {

    private static final int NOT_FOUND = 404;
    private static final int CONFLICT = 409;

    private final Transport transport;
    private final SessionCache cache;

    RemoteSessions(Transport transport, SessionCache cache) {
        this.transport = transport;
        this.cache = cache;
    }

    public Conversation create(String name) {
        return create(name, null);
    }

    public Conversation create(String name, @Nullable String workspaceId) {
        // With an id of our own, a second attempt cannot make a second session.
        String id = UUID.randomUUID().toString();
        var body = JsonObject.EMPTY.with("id", id).with("name", name).with("workspaceId", workspaceId);
        Response response = transport.call(transport.write("POST", Paths.SESSIONS, body));
        return response.status() == CONFLICT ? refresh(id) : cache.store(id, () -> sessionIn(response));
    }

    /** The cached copy, which is fetched again after a command, a terminal event or a refusal seen by this client. */
    public Conversation get(String id) {
        return cache.peek(id).orElseGet(() -> refresh(id));
    }

    /** The server's version. */
    public Conversation refresh(String id) {
        return cache.store(id, () -> fetch(id));
    }

    /** The server's last ended turns, 1 or more, with their messages. The answer is not cached. */
    public LatestTurns latest(String id, int turns) {
        return latest(id, turns, null);
    }

    /** The same, for the turns that come before the one with that id. */
    public LatestTurns latest(String id, int turns, @Nullable String beforeTurnId) {
        if (turns < 1) {
            throw new IllegalArgumentException("expected one turn or more, not " + turns);
        }
        JsonObject json = transport
                .call(transport.get(Paths.session(id) + "?turns=" + turns + parameter("before", beforeTurnId)))
                .json();
        return new LatestTurns(
                Conversation.fromJson(json),
                json.optional("earlierTurns", Json::asLong).orElse(0L));
    }

    public CatalogPage page(CatalogQuery query) {
        JsonObject page = transport
                .call(transport.get(Paths.SESSIONS + "?limit=" + query.limit()
                        + parameter("cursor", query.cursor())
                        + parameter("workspaceId", query.workspaceId())
                        + parameter("archived", query.archived())))
                .json();
        return new CatalogPage(
                page.array("entries").mapObjects(CatalogEntry::fromJson), page.stringOrNull("nextCursor"));
    }

    public Conversation rename(Conversation seen, String name) {
        return edit(seen, JsonObject.EMPTY.with("name", name), now -> now.name().equals(name));
    }

    public Conversation pin(Conversation seen, boolean pinned) {
        return edit(
                seen,
                JsonObject.EMPTY.with("pinned", pinned),
                now -> now.summary().pinned() == pinned);
    }

    public Conversation archive(Conversation seen, boolean archived) {
        return edit(
                seen,
                JsonObject.EMPTY.with("archived", archived),
                now -> now.summary().archived() == archived);
    }

    public Conversation updateSettings(Conversation seen, ModelSettings settings) {
        return edit(
                seen,
                JsonObject.EMPTY.with("settings", settings.toJson()),
                now -> now.settings().equals(settings));
    }

    public Conversation reset(Conversation seen) {
        return cache.store(seen.id(), () -> {
            Response response = transport.call(conditional(seen, "POST", "/reset", JsonObject.EMPTY));
            return ownEarlierAttempt(seen, response, now -> now.turns().isEmpty() && now.activeTurn() == null)
                    .orElseGet(() -> sessionIn(response));
        });
    }

    public void delete(Conversation seen) {
        delete(seen.id(), conditional(seen, "DELETE", "", JsonObject.EMPTY));
    }

    /** Deletes the session at whatever revision. */
    public void delete(String id) {
        delete(id, transport.get(Paths.session(id)).DELETE());
    }

    private void delete(String id, HttpRequest.Builder request) {
        try {
            Response response = transport.call(request);
            if (!(response.repeated() && response.status() == NOT_FOUND)) {
                response.requireSuccess();
            }
        } finally {
            cache.drop(id);
        }
    }

    /** An edit leaves the lists as they were at the revision that it names, so they are not sent again. */
    private Conversation edit(Conversation seen, JsonObject fields, Predicate<Conversation> done) {
        // The caller's copy may be only part of the session, and the cache is for whole ones.
        Optional<Conversation> whole = cache.peek(seen.id()).filter(held -> held.revision() == seen.revision());
        Supplier<Conversation> call = () -> {
            Response response = transport.call(conditional(seen, "PATCH", "?turns=0", fields));
            return ownEarlierAttempt(seen, response, done)
                    .orElseGet(() -> withListsOf(whole.orElse(seen), sessionIn(response)));
        };
        if (whole.isPresent()) {
            return cache.store(seen.id(), call);
        }
        try {
            return call.get();
        } finally {
            cache.drop(seen.id());
        }
    }

    /** After a write in doubt the server may answer with a later revision, at which a turn has ended. */
    private Conversation withListsOf(Conversation before, Conversation head) {
        return head.contextTokens() == before.contextTokens() && Objects.equals(head.activeTurn(), before.activeTurn())
                ? head.withLists(before.history(), before.messages(), before.turns())
                : fetch(head.id());
    }

    /** The session, if the conflict is with our own first attempt, whose answer was lost. */
    private Optional<Conversation> ownEarlierAttempt(
            Conversation seen, Response response, Predicate<Conversation> done) {
        return response.repeated() && response.status() == CONFLICT
                ? Optional.of(fetch(seen.id())).filter(done)
                : Optional.empty();
    }

    private HttpRequest.Builder conditional(Conversation seen, String method, String suffix, JsonObject body) {
        return transport
                .write(method, Paths.session(seen.id()) + suffix, body)
                .header("If-Match", "\"" + seen.revision() + "\"");
    }

    private Conversation fetch(String id) {
        return Conversation.fromJson(transport.read(Paths.session(id)));
    }

    private static Conversation sessionIn(Response response) {
        return Conversation.fromJson(response.json());
    }

    private static String parameter(String name, @Nullable Object value) {
        return value == null ? "" : "&" + name + "=" + Paths.encode(value.toString());
    }
}
