package dev.turnproof.tck.internal.harness.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Span;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.internal.harness.gate.KnownRules;
import dev.turnproof.tck.internal.harness.gate.ScriptedRules;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.parsers.DocumentBuilderFactory;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportFolderTest {
    private static final String HOSTILE =
            "</pre></title></svg></details>]]><script>alert(1)</script><img src=x onerror=\"alert(2)\">"
                    + " ![a](x.png) @team &amp; %s | \n```\n# heading\n````\n\0\u001b[31m\ud800\uffff\u202e end";
    private static final String SHOWN = Show.visible(HOSTILE);
    private static final List<RuleInfo> RULES = RuleInfo.allIn(ScriptedRules.class);

    @TempDir
    Path folder;

    private static Ruling ruling(int rule, Status status, Evidence evidence, String text) {
        var result = new RuleResult(RULES.get(rule), status, evidence, Duration.ofMillis(1_500));
        String excuse = status == Status.KNOWN ? text : "";
        var finding = new Finding("history-" + rule, result, List.of(), excuse, text);
        return new Ruling(result, result.isBroken() ? Optional.of(finding) : Optional.empty(), excuse, false, text);
    }

    private void write(String subject, Set<Family> required, Ruling... rulings) throws IOException {
        ReportFolder.write(
                new Report(
                        subject,
                        Settings.DEFAULT,
                        1,
                        Optional.of(Claims.inMemory()),
                        List.of(rulings),
                        List.of(),
                        required,
                        Set.of(),
                        false,
                        List.of(subject),
                        Optional.empty(),
                        Duration.ofSeconds(2)),
                folder);
    }

    /** Has the text wherever a subject or a user could put it. */
    private void writeWith(String text) throws IOException {
        Evidence evidence = new Evidence(
                text,
                List.of(new Step(text, text, text, text)),
                List.of(
                        new Span(text, text, text, 0, 30, Span.Kind.ANSWERED),
                        new Span(text, text, text, 10, Long.MAX_VALUE, Span.Kind.UNKNOWN),
                        new Span("kit", text, text, 40, 40, Span.Kind.KILL),
                        new Span("B", text, text, 50, 60, Span.Kind.IMPOSSIBLE)));
        write(
                text,
                Set.of(),
                ruling(0, Status.FAILED, evidence, text),
                ruling(1, Status.KNOWN, evidence, text),
                ruling(2, Status.NOT_APPLICABLE, Evidence.of(text), text),
                ruling(3, Status.INCONCLUSIVE, Evidence.of(text), text),
                ruling(4, Status.PASSED, Evidence.of(text), text));
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    private Document page() throws IOException {
        return Jsoup.parse(read("report.html"));
    }

    private Document summary() throws IOException {
        return Jsoup.parse(
                HtmlRenderer.builder().build().render(Parser.builder().build().parse(read("summary.md"))));
    }

    private org.w3c.dom.Element xml() throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("junit.xml").toFile())
                .getDocumentElement();
    }

    private static List<String> structure(Document page) {
        return page.getAllElements().stream()
                .map(element -> element.tagName()
                        + element.attributes().asList().stream()
                                .map(Map.Entry::getKey)
                                .toList())
                .toList();
    }

    @Test
    void hostileTextChangesNoStructureOfThePageOrTheSummary() throws IOException {
        writeWith("plain");
        List<String> page = structure(page());
        List<String> summary = structure(summary());

        writeWith(HOSTILE);

        assertThat(structure(page())).isEqualTo(page);
        assertThat(page().select("article pre"))
                .extracting(Element::wholeText)
                .isNotEmpty()
                .allMatch(text -> text.contains(SHOWN));
        assertThat(structure(summary())).isEqualTo(summary);
        assertThat(summary().select("details code"))
                .allSatisfy(code ->
                        assertThat(code.wholeText().replace("\n  ", "\n")).contains(SHOWN));
        Document prose = summary();
        prose.select("code").remove();
        assertThat(prose.text()).doesNotContain("@team");
    }

    @Test
    void hostileTextStaysTextInXmlAndJson() throws Exception {
        writeWith(HOSTILE);

        assertThat(xml().getElementsByTagName("script").getLength()).isZero();
        assertThat(xml().getElementsByTagName("failure").item(0).getTextContent())
                .contains(SHOWN);
        JsonObject first = JsonObject.parse(read("report.json"))
                .array("rules")
                .items()
                .get(0)
                .asObject();
        assertThat(first.string("problem")).isEqualTo(HOSTILE);
    }

    @Test
    void jsonHasTheFixedShape() throws IOException {
        writeWith("plain");

        JsonObject json = JsonObject.parse(read("report.json"));
        assertThat(json.integer("seed")).isEqualTo(42);
        assertThat(json.array("rules")
                        .mapObjects(rule -> String.join(
                                " ",
                                rule.string("id"),
                                rule.string("family"),
                                rule.string("level"),
                                rule.string("status"))))
                .containsExactly(
                        "HIST-901 history MUST failed",
                        "HIST-902 history SHOULD known",
                        "SCOPE-901 scope MUST not-applicable",
                        "REV-901 revision MUST passed",
                        "REV-902 revision MUST inconclusive");
        assertThat(json.array("rules").mapObjects(rule -> rule.string("message")))
                .allMatch(message -> message.contains("plain"));
    }

    @Test
    void xmlCountsOnlyAPassAsPassed() throws Exception {
        writeWith("plain");

        assertThat(List.of("tests", "failures", "errors", "skipped", "time"))
                .map(xml()::getAttribute)
                .containsExactly("5", "1", "1", "", "7.500");
        assertThat(xml().getElementsByTagName("skipped").getLength()).isEqualTo(2);
    }

    @Test
    void xmlFailsWhenOnlyTheGateDoes() throws Exception {
        write("s", Set.of(Family.REPLAY), ruling(0, Status.PASSED, Evidence.of(""), ""));

        assertThat(xml().getElementsByTagName("failure").item(0).getTextContent())
                .contains("required family replay");
    }

    @Test
    void thePageLoadsNothingAndSaysWhatWasLeftOut() throws IOException {
        writeWith("plain");

        assertThat(page().select("script, link, [src], a:not([href^=#])")).isEmpty();
        assertThat(page().select(".family h2").eachText())
                .containsExactly("history", "scope", "revision", "durability", "terminal", "replay");
        assertThat(page().text())
                .contains("Not applicable: plain 1 rule SCOPE-901", "KILLABLE is not claimed", "Races (1 rule)");
    }

    @Test
    void theTimelineKeepsOverlapAndOrder() throws IOException {
        writeWith("plain");

        Element picture = page().selectFirst("svg");
        Element answered = picture.selectFirst(".answered rect");
        Element unknown = picture.selectFirst(".unknown rect");
        assertThat(List.of(
                        number(answered, "x"),
                        number(unknown, "x"),
                        number(answered, "x") + number(answered, "width"),
                        number(picture.selectFirst(".kill line"), "x1"),
                        number(picture.selectFirst(".impossible rect"), "x")))
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(number(unknown, "y")).isNotEqualTo(number(answered, "y"));
    }

    private static int number(Element element, String attribute) {
        return Integer.parseInt(element.attr(attribute));
    }

    @Test
    void everyWitnessOfAPromiseIsARuleOfItsFamily() {
        for (Family family : Family.values()) {
            assertThat(PromisePart.of(family).flatMap(part -> part.witnesses().stream()))
                    .filteredOn(id -> !id.matches(".*-4\\d\\d"))
                    .isSubsetOf(KnownRules.all().stream()
                            .filter(rule -> rule.family() == family)
                            .map(RuleInfo::id)
                            .toList());
        }
    }

    @Test
    void theSummaryFitsIntoAComment() throws IOException {
        Ruling huge = ruling(0, Status.FAILED, Evidence.of("x".repeat(100_000)), "the command");
        write("s", Set.of(), Collections.nCopies(200, huge).toArray(Ruling[]::new));

        assertThat(read("summary.md")).hasSizeLessThan(65_536).contains("Repeat: the command", "And 190 more");
    }
}
