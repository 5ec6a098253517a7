package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Span;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;
import java.util.Locale;

/** The report for programs. */
final class JsonReport {
    private static final int VERSION = 1;

    private JsonReport() {}

    static String of(Report report) {
        return JsonObject.EMPTY
                        .with("version", VERSION)
                        .with("seed", report.settings().seed())
                        .with("effort", report.settings().effort().toString())
                        .with("ruleset", report.ruleset())
                        .with("subject", report.subject())
                        .with("verdict", report.verdict())
                        .with("exitStatus", report.exitStatus())
                        .with("objections", texts(report.objections()))
                        .with("millis", report.took().toMillis())
                        .with("families", JsonArray.of(report.families(), JsonReport::family))
                        .with("tried", texts(Coverage.tried(report)))
                        .with("notTried", texts(Coverage.notTried(report)))
                        .with("limits", texts(Coverage.limits(report)))
                        .with("notSelected", JsonArray.of(report.unselected(), rule -> Json.of(rule.id())))
                        .with("rules", JsonArray.of(report.findings(), JsonReport::rule))
                + "\n";
    }

    private static JsonArray texts(List<String> texts) {
        return JsonArray.of(texts, Json::of);
    }

    private static JsonObject family(FamilyVerdict family) {
        return JsonObject.EMPTY
                .with("family", family.family().toString())
                .with("verdict", family.verdict().toString().replace(' ', '-'));
    }

    private static JsonObject rule(Finding finding) {
        RuleInfo rule = finding.rule();
        JsonObject json = JsonObject.EMPTY
                .with("id", rule.id())
                .with("family", rule.family().toString())
                .with("level", rule.level().toString())
                .with("status", finding.status().toString())
                .with("message", finding.message())
                .with("text", rule.text())
                .with("dependsOnTiming", rule.dependsOnTiming())
                .with("millis", finding.result().took().toMillis());
        if (!finding.excuse().isEmpty()) {
            json = json.with(
                    "baseline",
                    JsonObject.EMPTY.with("reason", finding.excuse()).with("stale", finding.isStale()));
        }
        if (!finding.result().isBroken()) {
            return json;
        }
        Evidence evidence = finding.result().evidence();
        return json.with("problem", evidence.problem())
                .with("steps", JsonArray.of(evidence.steps(), JsonReport::step))
                .with("timeline", JsonArray.of(evidence.timeline(), span -> span(span, origin(evidence))))
                .with("cause", rule.cause())
                .with("repeat", finding.repeat());
    }

    private static long origin(Evidence evidence) {
        return evidence.timeline().stream().mapToLong(Span::startNanos).min().orElse(0);
    }

    private static JsonObject step(Step step) {
        return JsonObject.EMPTY
                .with("actor", step.actor())
                .with("call", step.call())
                .with("observed", step.observed())
                .with("expected", step.expected());
    }

    private static JsonObject span(Span span, long origin) {
        return JsonObject.EMPTY
                .with("lane", span.lane())
                .with("call", span.call())
                .with("observed", span.observed())
                .with("startNanos", span.startNanos() - origin)
                .with("endNanos", span.endNanos() - origin)
                .with("kind", span.kind().name().toLowerCase(Locale.ROOT));
    }
}
