package dev.turnproof.tck.internal.store.concurrent;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.explorer.race.Operation;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.store.call.Call;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.Key;
import dev.turnproof.tck.internal.store.call.Reply;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.probe.Caller;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** One thread's calls through one instance. Replies are only recorded, and judged later with all the others. */
public final class Lane {
    private static final Reply NOT_SENT = new Reply.Plain("not sent");

    private final Caller caller;
    private final History history;
    private final Store store;
    private final Scope scope;
    private final String name;
    private final int index;
    private final BooleanSupplier killed;

    Lane(Caller caller, History history, Store store, Scope scope, String name, int index, BooleanSupplier killed) {
        this.killed = killed;
        this.caller = caller;
        this.history = history;
        this.store = store;
        this.scope = scope;
        this.name = name;
        this.index = index;
    }

    /** Its place in the race, from 0. */
    public int index() {
        return index;
    }

    public Lane in(Scope other) {
        return other.equals(scope)
                ? this
                : new Lane(caller, history, store, other, name + " in " + Show.text(other.id()), index, killed);
    }

    /** This lane in a process that is about to be killed. An error after that says nothing about a call's outcome. */
    Lane doomed(BooleanSupplier killed) {
        return new Lane(caller, history, store, scope, name, index, killed);
    }

    public Reply send(Call call) {
        if (killed.getAsBoolean()) {
            return NOT_SENT;
        }
        long start = System.nanoTime();
        Reply reply = caller.send(store, scope, call);
        boolean unknown = reply instanceof Reply.Failed && killed.getAsBoolean();
        history.add(scope, new Operation<>(name, call, unknown ? null : reply, start, System.nanoTime()));
        return reply;
    }

    /** The new revision, or 0 if it was refused. */
    public long create(Session session) {
        return revisionIn(send(new SessionCall.Create(session)));
    }

    /** The new revision, or 0 if it was refused. */
    public long update(Session session, long expectedRevision) {
        return revisionIn(send(new SessionCall.Update(session, expectedRevision)));
    }

    /** The new revision, or 0 if it was refused. */
    public long append(Session addition, long expectedRevision) {
        return revisionIn(send(new SessionCall.Append(addition, expectedRevision)));
    }

    /** Reads the session, and gives 0 if there is none. */
    public long revisionOf(String sessionId) {
        return revisionIn(send(new SessionCall.Read(sessionId)));
    }

    /** Reads the log, and gives its last number, or -1 if it is closed. */
    public long openEndOf(String sessionId, String runId) {
        return send(new EventCall.Read(sessionId, runId)) instanceof Reply.Events read
                        && !read.page().closed()
                ? read.page().lastSeq()
                : -1;
    }

    /** Lists the scope under one of its filters or none, unless the subject's lists may lag. */
    public void list() {
        List<Call> lists = lists();
        if (!lists.isEmpty()) {
            send(lists.get(caller.trial().random().nextInt(lists.size())));
        }
    }

    private List<Call> lists() {
        DeclaredLimits limits = caller.trial().claims().limits();
        CatalogQuery all = CatalogQuery.first(Limits.CATALOG_PAGE);
        return Stream.of(
                        all,
                        all.withWorkspace(limits.id("v")),
                        all.withWorkspace(limits.id("w")),
                        all.withArchived(true),
                        all.withArchived(false))
                .filter(query -> limits.listLag().isZero())
                .<Call>map(SessionCall.Listing::new)
                .toList();
    }

    /** Reads all that the history has touched. */
    void readBack() {
        var keys = history.keys();
        keys.forEach(key -> history.reads(key).forEach(in(key.scope())::send));
        keys.stream()
                .filter(key -> key.port() == Port.SESSIONS)
                .map(Key::scope)
                .distinct()
                .forEach(listed -> lists().forEach(in(listed)::send));
    }

    private static long revisionIn(Reply reply) {
        if (reply instanceof Reply.Found found) {
            return found.stored().revision();
        }
        return reply instanceof Reply.Revision written ? written.revision() : 0;
    }
}
