package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.check.StoryTitle;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.EvidenceText;
import dev.turnproof.tck.internal.harness.evidence.Span;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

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
                        .with("findings", JsonArray.of(report.findings(), JsonReport::finding))
                        .with("families", JsonArray.of(report.families(), JsonReport::family))
                        .with("notes", texts(report.notes()))
                        .with("tried", texts(Coverage.tried(report)))
                        .with("notTried", texts(Coverage.notTried(report)))
                        .with("limits", texts(Coverage.limits(report)))
                        .with("notSelected", JsonArray.of(report.unselected(), rule -> Json.of(rule.id())))
                        .with("rules", JsonArray.of(report.byRule(), JsonReport::rule))
                + "\n";
    }

    private static JsonArray texts(List<String> texts) {
        return JsonArray.of(texts, Json::of);
    }

    /** Programs know the other verdicts with hyphens, and this one with its space. */
    private static JsonObject family(FamilyVerdict family) {
        String verdict = family.verdict().toString();
        return JsonObject.EMPTY
                .with("family", family.family().toString())
                .with(
                        "verdict",
                        family.verdict() == FamilyVerdict.Verdict.PARTLY_CHECKED ? verdict : verdict.replace(' ', '-'))
                .with("missing", family.missing().isEmpty() ? null : family.missing());
    }

    private static JsonObject finding(Finding finding) {
        return JsonObject.EMPTY
                .with("name", finding.name())
                .with("family", finding.family().toString())
                .with(
                        "families",
                        texts(finding.families().stream().map(Family::toString).toList()))
                .with("level", finding.result().rule().level().toString())
                .with("status", finding.status().toString())
                .with("summary", finding.summary())
                .with("signature", finding.diagnosis().map(Diagnosis::signature).orElse(null))
                .with("rules", texts(finding.ruleIds()))
                .with("story", finding.result().story().map(StoryTitle::title).orElse(null))
                .with("needs", texts(finding.needs()))
                .with("steps", printedLines(finding.shownCase()))
                .with("problem", finding.result().evidence().problem())
                .with("cause", finding.result().cause())
                .with("repeat", finding.repeat());
    }

    private static JsonArray printedLines(Evidence shown) {
        Stream<Step> steps =
                shown.steps().stream().skip(Math.max(0, shown.steps().size() - EvidenceText.MOST_STEPS));
        Stream<Step> overlapping = shown.timeline().stream()
                .sorted(Comparator.comparingLong(Span::startNanos))
                .map(span -> new Step(span.lane(), span.call(), span.observed()));
        return JsonArray.of(Stream.concat(steps, overlapping).toList(), JsonReport::step);
    }

    private static JsonObject rule(List<Ruling> rulings) {
        Ruling weightiest = Ruling.weightiest(rulings);
        RuleInfo rule = weightiest.rule();
        JsonObject json = JsonObject.EMPTY
                .with("id", rule.id())
                .with("family", rule.family().toString())
                .with("level", rule.level().toString())
                .withAll(outcome(weightiest))
                .with("text", rule.text())
                .with("dependsOnTiming", rule.dependsOnTiming())
                .with(
                        "millis",
                        rulings.stream()
                                .mapToLong(one -> one.result().took().toMillis())
                                .sum());
        return weightiest.result().story().isEmpty()
                ? json
                : json.with(
                        "stories",
                        JsonArray.of(
                                rulings,
                                story -> JsonObject.EMPTY
                                        .with("title", story.text())
                                        .withAll(outcome(story))));
    }

    private static JsonObject outcome(Ruling ruling) {
        JsonObject json =
                JsonObject.EMPTY.with("status", ruling.status().toString()).with("message", ruling.message());
        if (!ruling.excuse().isEmpty()) {
            json = json.with(
                    "baseline", JsonObject.EMPTY.with("reason", ruling.excuse()).with("stale", ruling.isStale()));
        }
        if (ruling.finding().isEmpty()) {
            return json;
        }
        Evidence evidence = ruling.result().evidence();
        return json.with("finding", ruling.finding().get().name())
                .with("problem", evidence.problem())
                .with("steps", JsonArray.of(evidence.steps(), JsonReport::step))
                .with("timeline", JsonArray.of(evidence.timeline(), span -> span(span, origin(evidence))))
                .with("cause", ruling.result().cause())
                .with("repeat", ruling.repeat());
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
