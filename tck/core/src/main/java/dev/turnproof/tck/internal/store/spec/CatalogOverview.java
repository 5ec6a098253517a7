package dev.turnproof.tck.internal.store.spec;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.explorer.spec.Overview;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.store.call.RecordKey;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.StoreCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/** Judges lists of sessions: as one read of each session, and as a page of a walk. */
final class CatalogOverview implements Overview<KeyState, ScopedCall, StoreReply> {
    private record Bookmark(Scope scope, CatalogQuery query) {
        /** A cursor goes with its filters, but with any limit. */
        Bookmark {
            query = new CatalogQuery(1, query.cursor(), query.workspaceId(), query.archived());
        }
    }

    private final BiPredicate<KeyState, StoreCall> mayReject;
    private final Map<Bookmark, CatalogWalk> walks = new HashMap<>();

    CatalogOverview(BiPredicate<KeyState, StoreCall> mayReject) {
        this.mayReject = mayReject;
    }

    private static CatalogQuery query(ScopedCall call) {
        return ((SessionCall.Listing) call.call()).query();
    }

    @Override
    public Map<Object, StoreReply> byKey(ScopedCall call, StoreReply reply, Set<Object> keys) {
        if (!(reply instanceof StoreReply.Page listed)) {
            return query(call).cursor() == null ? Map.of(call.key(), reply) : Map.of();
        }
        if (query(call).cursor() != null || listed.page().nextCursor() != null) {
            return Map.of();
        }
        var entries = new LinkedHashMap<Object, List<CatalogEntry>>();
        keys.stream()
                .filter(key -> key instanceof RecordKey known
                        && known.port() == Port.SESSIONS
                        && known.scope().equals(call.scope()))
                .forEach(key -> entries.put(key, new ArrayList<>()));
        listed.page()
                .entries()
                .forEach(entry -> entries.computeIfAbsent(
                                new RecordKey(Port.SESSIONS, call.scope(), entry.id()), key -> new ArrayList<>())
                        .add(entry));
        var parts = new LinkedHashMap<Object, StoreReply>();
        entries.forEach((key, own) -> parts.put(key, new StoreReply.Page(new CatalogPage(own, null))));
        return parts;
    }

    @Override
    public Optional<Mismatch> judge(ScopedCall call, StoreReply reply, Map<Object, KeyState> states) {
        CatalogQuery query = query(call);
        var held = new Holdings(states);
        List<CatalogEntry> matching = held.catalog(call.scope()).stream()
                .filter(entry -> query.matches(entry.summary()))
                .toList();
        boolean unsure = held.sessions(call.scope())
                .anyMatch(state -> !state.exact()
                        && state.stored()
                                .filter(stored -> query.matches(stored.session().summary()))
                                .isPresent());
        if (unsure
                || (matching.isEmpty()
                        && reply.equals(StoreReply.REJECTED)
                        && mayReject.test(KeyState.empty(Port.SESSIONS), call.call()))) {
            return Optional.empty();
        }
        CatalogWalk walk =
                query.cursor() == null ? CatalogWalk.over(matching) : walks.get(new Bookmark(call.scope(), query));
        if (walk == null) {
            return reply.equals(StoreReply.INVALID_CURSOR)
                    ? Optional.empty()
                    : Optional.of(Mismatches.between(StoreReply.INVALID_CURSOR, reply));
        }
        Optional<Mismatch> mismatch = walk.judge(query, reply, matching);
        if (reply instanceof StoreReply.Page listed) {
            if (mismatch.isEmpty() && listed.page().nextCursor() != null) {
                walks.put(
                        new Bookmark(
                                call.scope(), query.withCursor(listed.page().nextCursor())),
                        walk.after(listed.page()));
            }
            return mismatch.map(found -> new Mismatch(
                    kind(found, listed.page(), call.scope(), held, matching), found.expected(), found.detail()));
        }
        return mismatch;
    }

    /** An id that nobody wrote here is another scope's, unless it stands in the place of a spoilt one. */
    private static MismatchKind kind(
            Mismatch found, CatalogPage page, Scope scope, Holdings held, List<CatalogEntry> matching) {
        long unknown = page.entries().stream()
                .filter(entry -> held.session(scope, entry.id()).revision() == 0)
                .count();
        if (unknown > 0 && (page.entries().size() > matching.size() || page.nextCursor() != null)) {
            return MismatchKind.FOREIGN;
        }
        return found.kind();
    }
}
