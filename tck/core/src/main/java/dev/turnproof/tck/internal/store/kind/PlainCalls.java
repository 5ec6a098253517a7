package dev.turnproof.tck.internal.store.kind;

import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.tck.internal.explorer.ingredient.Bytes;
import dev.turnproof.tck.internal.explorer.shrink.Experiments;
import dev.turnproof.tck.internal.explorer.shrink.Need;
import dev.turnproof.tck.internal.explorer.shrink.Reduction;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.Samples;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.SessionChange;
import dev.turnproof.tck.internal.store.call.StoreCall;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** Tries the plain form of each thing in a failing case's calls: first their options, then the records that they hold. */
record PlainCalls(Experiments<ScopedCall> experiments) {

    static final String CLOSING = "a closing append";

    private static final int MOST_RECORDS = 40;

    void makePlain() {
        option(
                "the fast path readHead",
                call -> call instanceof SessionCall.Read read ? new SessionCall.Read(read.sessionId()) : call);
        option(
                "the fast path append",
                call -> call instanceof SessionCall.Append append
                        ? new SessionCall.Update(append.session(), append.expectedRevision())
                        : call);
        query("the workspace filter", query -> query.withWorkspace(null));
        query("the archived filter", query -> query.withArchived(null));
        boolean onePage = experiments.keep(planned -> planned.call() instanceof SessionCall.Listing listing
                        && planned.reference() != null
                ? new ScopedCall(
                        planned.scope(), new SessionCall.Listing(listing.query().withCursor(null)))
                : planned);
        if (!onePage) {
            experiments.need(new Need(Need.Sort.OPTION, "pages", "a later page"));
        } else {
            query(
                    "pages",
                    query -> new CatalogQuery(
                            Limits.CATALOG_PAGE, query.cursor(), query.workspaceId(), query.archived()));
        }
        option(
                "a read after some number",
                call -> call instanceof EventCall.Read read
                        ? new EventCall.Read(read.sessionId(), read.runId(), 0, read.limit())
                        : call);
        option(
                "a read with a limit",
                call -> call instanceof EventCall.Read read
                        ? new EventCall.Read(read.sessionId(), read.runId(), read.afterSeq(), Limits.EVENT_PAGE)
                        : call);
        option(
                CLOSING,
                call -> call instanceof EventCall.Append append
                        ? append.of(append.batch().events(), false)
                        : call);

        createWhatIsUpdated();

        var place = new AtomicInteger();
        if (experiments.keep(planned -> planned.with(PlainRecords.plain(planned.call(), place.getAndIncrement())))) {
            return;
        }
        plainAllAtOnce();
        long writes = experiments.calls().stream()
                .filter(call -> call.call().writes())
                .count();
        // Several sessions that are alike would also share their time.
        long sessions = experiments.calls().stream()
                .filter(call -> call.call() instanceof SessionCall.Save)
                .map(ScopedCall::key)
                .distinct()
                .count();
        if (writes > 1
                && sessions <= 1
                && (experiments.keep(planned -> planned.with(alike(planned.call(), true)))
                        || experiments.keep(planned -> planned.with(alike(planned.call(), false))))) {
            experiments.need(Need.ALIKE);
            return;
        }
        if (writes > Reduction.FEW && experiments.hasTime()) {
            experiments.need(new Need(Need.Sort.OPTION, "what the records hold"));
            return;
        }
        for (int i = 0; i < Math.min(MOST_RECORDS, experiments.calls().size()); i++) {
            new PlainRecords(experiments).shrink(i, experiments.calls().get(i).call());
        }
    }

    /** A field may matter only in that sessions agree on it, which no change to one of them can show. */
    private void plainAllAtOnce() {
        if (experiments.calls().stream()
                        .filter(call -> call.call() instanceof SessionCall.Save)
                        .count()
                < 2) {
            return;
        }
        for (SessionChange change : List.of(
                SessionChange.field("pinned", Json.of(false)),
                SessionChange.without("archivedAt"),
                SessionChange.without("workspaceId"),
                SessionChange.field("createdAt", Samples.time(0)))) {
            changeAll(change);
        }
        var seconds = new AtomicInteger();
        if (!changeAll(
                session -> SessionChange.updatedAt(seconds.getAndIncrement()).applyTo(session))) {
            changeAll(SessionChange.updatedAt(0));
        }
    }

    private boolean changeAll(SessionChange change) {
        return experiments.keep(planned -> planned.call() instanceof SessionCall.Save save
                ? planned.with(save.saving(SessionChange.apply(save.session(), change)))
                : planned);
    }

    /** What goes wrong after an update often does after a create of the same session. */
    private void createWhatIsUpdated() {
        List<ScopedCall> calls = experiments.calls();
        if (calls.size() == 3
                && calls.get(0).call() instanceof SessionCall.Create
                && calls.get(1).call() instanceof SessionCall.Update update) {
            experiments.keepWithout(1, 0, create -> create.with(new SessionCall.Create(update.session())));
        }
    }

    /** Plain records with the same fields, and artifacts with the same content too or with their own. */
    private static StoreCall alike(StoreCall call, boolean sameContent) {
        StoreCall same = PlainRecords.plain(call, 0);

        return !sameContent && call instanceof ArtifactCall.Put put && same instanceof ArtifactCall.Put plain
                ? new ArtifactCall.Put(
                        put.sessionId(),
                        new StoredArtifact(
                                plain.stored().artifact(),
                                Bytes.text(Integer.toHexString(
                                        Arrays.hashCode(put.stored().content()) | Integer.MIN_VALUE))))
                : same;
    }

    private void option(String words, UnaryOperator<StoreCall> plain) {
        experiments.keepOrNeed(planned -> planned.with(plain.apply(planned.call())), new Need(Need.Sort.OPTION, words));
    }

    private void query(String words, UnaryOperator<CatalogQuery> plain) {
        option(
                words,
                call -> call instanceof SessionCall.Listing listing
                        ? new SessionCall.Listing(plain.apply(listing.query()))
                        : call);
    }
}
