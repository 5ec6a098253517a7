package dev.turnproof.tck.internal.store.kind;

import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.tck.internal.explorer.spec.Bindings;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.RecordKey;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.StoreCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The revisions, last numbers and cursors that a store has given. */
final class StoreBindings implements Bindings<ScopedCall, StoreReply> {
    private static final int REMEMBERED = 8;
    private static final long FAR_OFF = 1L << 52;
    private static final String NO_NEXT_PAGE = "";

    private final Map<RecordKey, List<Long>> revisions = new HashMap<>();
    private final Map<List<Object>, Long> lastNumbers = new HashMap<>();
    private final Map<List<Object>, List<String>> cursors = new HashMap<>();

    @Override
    public Optional<ScopedCall> bind(ScopedCall planned) {
        ScopedCall.Reference reference = planned.reference();
        return reference == null
                ? Optional.of(planned)
                : bound(planned, reference).map(call -> new ScopedCall(planned.scope(), call));
    }

    private Optional<StoreCall> bound(ScopedCall planned, ScopedCall.Reference reference) {
        if (planned.call() instanceof SessionCall.Conditional write) {
            return back(revisions.getOrDefault(planned.key(), List.of(1L)), reference)
                    .map(revision -> write.expecting(revision + reference.offset()));
        }
        if (planned.call() instanceof EventCall.Append append) {
            long first = lastNumber(planned, append.runId()) + 1 + reference.offset();
            return first < 1 ? Optional.empty() : Optional.of(append.numberedFrom(first));
        }
        CatalogQuery query = ((SessionCall.Listing) planned.call()).query();
        return back(cursors.getOrDefault(walk(planned, query), List.of()), reference)
                .filter(cursor -> !cursor.equals(NO_NEXT_PAGE))
                .map(cursor -> new SessionCall.Listing(query.withCursor(cursor)));
    }

    private static <T> Optional<T> back(List<T> given, ScopedCall.Reference reference) {
        return reference.back() < given.size()
                ? Optional.of(given.get(given.size() - 1 - reference.back()))
                : Optional.empty();
    }

    @Override
    public ScopedCall unbind(ScopedCall call) {
        return new ScopedCall(call.scope(), call.call(), reference(call));
    }

    private ScopedCall.@Nullable Reference reference(ScopedCall call) {
        if (call.call() instanceof SessionCall.Conditional write) {
            List<Long> given = revisions.getOrDefault(call.key(), List.of());
            long expected = write.expectedRevision();
            long above = given.isEmpty() || expected >= FAR_OFF ? 0 : expected - given.get(given.size() - 1);
            return above > 0 ? new ScopedCall.Reference(0, above) : among(given, expected);
        }
        if (call.call() instanceof EventCall.Append append) {
            return new ScopedCall.Reference(0, append.batch().firstSeq() - 1 - lastNumber(call, append.runId()));
        }
        return call.call() instanceof SessionCall.Listing listing
                        && listing.query().cursor() != null
                ? among(
                        cursors.getOrDefault(walk(call, listing.query()), List.of()),
                        listing.query().cursor())
                : null;
    }

    private static <T> ScopedCall.@Nullable Reference among(List<T> given, T value) {
        int at = given.lastIndexOf(value);
        return at < 0 ? null : new ScopedCall.Reference(given.size() - 1 - at, 0);
    }

    @Override
    public void learn(ScopedCall made, StoreReply reply) {
        StoreCall call = made.call();
        if (call instanceof SessionCall.Listing listing && reply instanceof StoreReply.Page listed) {
            cursors.computeIfAbsent(walk(made, listing.query()), unused -> new ArrayList<>())
                    .add(Objects.requireNonNullElse(listed.page().nextCursor(), NO_NEXT_PAGE));
        } else if (call instanceof EventCall.Append append && reply.equals(StoreReply.DONE)) {
            lastNumbers.put(List.of(made.key(), append.runId()), append.batch().lastSeq());
        } else if (call instanceof EventCall.Read read && reply instanceof StoreReply.Events events) {
            lastNumbers.put(List.of(made.key(), read.runId()), events.page().lastSeq());
        } else if (call instanceof EventCall.Purge) {
            lastNumbers.keySet().removeIf(log -> log.get(0).equals(made.key()));
        } else if (reply instanceof StoreReply.Revision written) {
            learn(made.key(), written.revision());
        } else if (reply instanceof StoreReply.Found found) {
            learn(made.key(), found.stored().revision());
        }
    }

    private void learn(RecordKey key, long revision) {
        List<Long> given = revisions.getOrDefault(key, List.of());
        if (given.isEmpty() || revision > given.get(given.size() - 1)) {
            revisions.put(
                    key,
                    Stream.concat(given.stream().skip(Math.max(0, given.size() - REMEMBERED)), Stream.of(revision))
                            .toList());
        }
    }

    private long lastNumber(ScopedCall call, String runId) {
        return lastNumbers.getOrDefault(List.of(call.key(), runId), 0L);
    }

    /** A cursor goes with its filters, but with any limit. */
    private static List<Object> walk(ScopedCall call, CatalogQuery query) {
        return List.of(call.scope(), new CatalogQuery(1, null, query.workspaceId(), query.archived()));
    }

    @Override
    public StoreBindings copy() {
        var copy = new StoreBindings();
        copy.revisions.putAll(revisions);
        copy.lastNumbers.putAll(lastNumbers);
        cursors.forEach((walk, given) -> copy.cursors.put(walk, new ArrayList<>(given)));
        return copy;
    }
}
