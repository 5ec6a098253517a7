package dev.turnproof.tck.internal.store.spec;

import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.store.call.StoreReply;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A walk through the catalog, page by page. Of a session that changes on the way the contract asks only that what is
 * shown be current, so it may come twice or never.
 *
 * @param atStart the entries that matched when the first page was asked for
 * @param due those of them that no page has shown yet, in order
 */
record CatalogWalk(Set<CatalogEntry> atStart, List<CatalogEntry> due) {
    static CatalogWalk over(List<CatalogEntry> matching) {
        return new CatalogWalk(new HashSet<>(matching), matching);
    }

    /** @param matching the entries that match now, in order */
    Optional<Mismatch> judge(CatalogQuery query, StoreReply reply, List<CatalogEntry> matching) {
        Set<CatalogEntry> current = new HashSet<>(matching);
        List<CatalogEntry> unchanged = due.stream().filter(current::contains).toList();
        var expected = new StoreReply.Page(CatalogPage.of(query, unchanged));
        if (!(reply instanceof StoreReply.Page answered)) {
            return Optional.of(Mismatches.between(expected, reply));
        }
        CatalogPage page = answered.page();
        boolean more = page.nextCursor() != null;
        if (atStart.containsAll(current)) {
            boolean right =
                    page.entries().equals(expected.page().entries()) && more == unchanged.size() > query.limit();
            return right ? Optional.empty() : Optional.of(Mismatches.between(expected, reply));
        }
        return flaw(query, page, current, unchanged)
                .map(flaw -> new Mismatch(
                        Mismatches.between(expected, reply).kind(),
                        "the next of the unchanged sessions, " + expected.describe(),
                        flaw));
    }

    private Optional<String> flaw(
            CatalogQuery query, CatalogPage page, Set<CatalogEntry> current, List<CatalogEntry> unchanged) {
        int shown = 0;
        CatalogEntry previous = null;
        for (CatalogEntry entry : page.entries()) {
            String id = Show.text(entry.id());
            if (!current.contains(entry)) {
                return Optional.of("The entry of " + id + " is out of date or does not match the filters.");
            }
            if (previous != null
                    && previous.summary().position().compareTo(entry.summary().position()) >= 0) {
                return Optional.of(id + " is out of order.");
            }
            if (atStart.contains(entry)) {
                if (!unchanged.contains(entry)) {
                    return Optional.of(id + " did not change during the walk, and came twice.");
                }
                if (!unchanged.get(shown).equals(entry)) {
                    return skipped(unchanged.get(shown));
                }
                shown++;
            }
            previous = entry;
        }
        if (page.nextCursor() == null && shown < unchanged.size()) {
            return skipped(unchanged.get(shown));
        }
        int size = page.entries().size();
        return size > query.limit() || (page.nextCursor() != null && size < query.limit())
                ? Optional.of("The page has " + size + " entries at a limit of " + query.limit() + ".")
                : Optional.empty();
    }

    private static Optional<String> skipped(CatalogEntry entry) {
        return Optional.of(Show.text(entry.id()) + " did not change during the walk, and was skipped.");
    }

    CatalogWalk after(CatalogPage page) {
        Set<CatalogEntry> shown = new HashSet<>(page.entries());
        return new CatalogWalk(
                atStart, due.stream().filter(entry -> !shown.contains(entry)).toList());
    }
}
