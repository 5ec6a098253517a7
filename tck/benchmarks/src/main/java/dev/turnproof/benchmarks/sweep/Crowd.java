package dev.turnproof.benchmarks.sweep;

import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.benchmarks.report.Report;
import dev.turnproof.benchmarks.report.Target;
import dev.turnproof.benchmarks.stage.InstantModel;
import dev.turnproof.benchmarks.stage.Node;
import dev.turnproof.benchmarks.stage.Site;
import dev.turnproof.benchmarks.timing.Operation;
import dev.turnproof.benchmarks.timing.Stopwatch;
import dev.turnproof.engine.Sessions;
import java.time.Duration;

/** The calls that look at a whole scope, on a store of 50,000 sessions. */
public final class Crowd {
    private Crowd() {}

    public static Site measure(Site site, Report report) throws Exception {
        var sweep = new Sweep(site, report, "50,000 sessions");
        try (Node node = Node.start(InstantModel.engine(site.store()))) {
            Sessions sessions = node.engine().scope(Site.SCOPE).sessions();
            sweep.time("create", () -> sessions.create("A conversation"));
            sweep.time("latest", sessions::latest);
            sweep.time("a page of 50 over HTTP", () -> node.client().sessions().page(CatalogQuery.first(50)));
            sweep.time(
                    "an empty page of archived ones",
                    () -> sessions.page(CatalogQuery.first(50).withArchived(true)));
            sweep.timeOnce("list all", sessions::list);
            sweep.timeOnce("purgeOneOffs", () -> sessions.purgeOneOffs(Duration.ZERO));
            report.add(
                    site.backend().title() + ": recover 50,000 idle sessions",
                    Stopwatch.once(Operation.consuming(() -> Site.SCOPE, node.engine()::recover)),
                    null,
                    "ms",
                    Target.under(500));
        }
        sweep.time(
                "open the store and read the first page",
                Operation.on(
                        () -> {
                            site.store().close();
                            return site;
                        },
                        closed -> closed.reopen().sessions(Site.SCOPE).list(CatalogQuery.first(50))));
        return site;
    }
}
