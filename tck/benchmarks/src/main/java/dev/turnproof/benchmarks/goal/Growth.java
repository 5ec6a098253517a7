package dev.turnproof.benchmarks.goal;

import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.benchmarks.report.Target;
import dev.turnproof.benchmarks.stage.Backend;
import dev.turnproof.benchmarks.stage.Site;
import dev.turnproof.benchmarks.stage.StoredHistory;
import dev.turnproof.benchmarks.stage.Texts;
import dev.turnproof.benchmarks.timing.Effort;
import dev.turnproof.benchmarks.timing.Operation;
import dev.turnproof.benchmarks.timing.Stopwatch;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** The same call on a large store and on a small one, each in a database or folder of its own. */
public final class Growth {
    private static final int FEW = 50;
    private static final int MANY = 50_000;
    private static final Target FLAT = Target.within(1.5);

    private Growth() {}

    /** @param more gets the store of many sessions, which is too dear to fill twice */
    public static void measure(Bench bench, Backend backend, Operation.Use<Site> more) throws Exception {
        try (Site large = bench.stage().site(backend);
                Site small = bench.stage().site(backend)) {
            List<StoredHistory> many = fill(large, MANY);
            List<StoredHistory> few = fill(small, FEW);
            String sizes = " at 50,000 sessions, against 50";
            compare(bench, backend, "read" + sizes, reading(many), reading(few));
            compare(bench, backend, "first page" + sizes, firstPage(large), firstPage(small));
            compare(bench, backend, "append" + sizes, appending(many), appending(few));
            compare(
                    bench,
                    backend,
                    "append at 100,000 messages, against 10",
                    StoredHistory.in(large.store()).appending(100_000),
                    StoredHistory.in(small.store()).appending(10));
            more.apply(large);
        }
    }

    private static void compare(Bench bench, Backend backend, String what, Operation large, Operation small) {
        double[] millis = Stopwatch.medians(Effort.QUICK, large, small);
        bench.report().add(backend.title() + ": " + what, millis[0], millis[1], "ms", FLAT);
    }

    private static List<StoredHistory> fill(Site site, int sessions) {
        List<StoredHistory> all = IntStream.range(0, sessions)
                .parallel()
                .mapToObj(i -> StoredHistory.start(site.store(), 2))
                .toList();
        site.analyze();
        return all;
    }

    private static Operation reading(List<StoredHistory> sessions) {
        return Operation.on(anyOf(sessions), StoredHistory::read);
    }

    private static Operation appending(List<StoredHistory> sessions) {
        return Operation.consuming(anyOf(sessions), session -> session.addTurn(Texts.message(0), Texts.message(1)));
    }

    private static Operation firstPage(Site site) {
        SessionRepository sessions = site.store().sessions(Site.SCOPE);
        return () -> sessions.list(CatalogQuery.first(FEW));
    }

    /** A different session each time, so that the large store gains nothing from one warm session. */
    private static Callable<StoredHistory> anyOf(List<StoredHistory> sessions) {
        var random = new Random(1);
        return () -> sessions.get(random.nextInt(sessions.size()));
    }
}
