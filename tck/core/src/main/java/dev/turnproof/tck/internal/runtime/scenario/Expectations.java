package dev.turnproof.tck.internal.runtime.scenario;

import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.conversation.ShownTurn;
import dev.turnproof.tck.internal.runtime.probe.TurnReport;
import dev.turnproof.tck.runtime.Activity;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The checks that steps make. Each is read once, so that a mistake shows before anything runs. */
final class Expectations {
    private static final String REFUSED = "refused";
    private static final String UNSUCCESSFUL = "unsuccessful";
    private static final String ANY = "any";
    private static final List<String> OUTCOMES =
            Arrays.stream(Outcome.values()).map(Outcome::toString).toList();
    private static final List<String> ENDINGS = Dialogue.join(OUTCOMES, List.of(REFUSED, UNSUCCESSFUL, ANY));
    private static final List<String> LINES = List.of("user", "assistant", "call", "result");
    private static final Pattern RANGE = Pattern.compile("([1-9]\\d{0,5}) *(?:-|\u2013|\\.\\.|to) *([1-9]\\d{0,5})");

    private Expectations() {}

    static Consumer<TurnReport> ending(Value.Fields fields) {
        String outcome =
                fields.optional("outcome").map(value -> value.choice(ENDINGS)).orElse("completed");
        Optional<Value> reply = fields.optional("reply");
        if (reply.isPresent()) {
            if (!outcome.equals("completed")) {
                throw reply.get().mistake("only a completed turn has a reply to check.");
            }
            String text = reply.get().text();
            return ending -> ending.says(text);
        }
        return switch (outcome) {
            case REFUSED -> TurnReport::isRefused;
            case UNSUCCESSFUL -> TurnReport::isNoSuccess;
            case ANY -> ending -> {};
            default -> ending -> ending.is(Outcome.valueOf(outcome.toUpperCase(Locale.ROOT)));
        };
    }

    static Consumer<Performance> history(Value value, StoryCaller caller) {
        List<String> expected = lines(value);
        return performance -> Dialogue.expect("the stored history", caller.history(performance), expected);
    }

    static Consumer<Performance> modelSaw(String prompt, Value value) {
        List<String> expected = lines(value);
        return performance -> performance.probe().expectModelSaw(prompt, expected);
    }

    static Consumer<Performance> modelCalls(String prompt, int count) {
        return performance -> performance.probe().expectModelCalls(prompt, count);
    }

    static Consumer<Performance> toolRuns(String query, int count) {
        return performance -> performance.probe().expectToolRuns(query, count);
    }

    static Consumer<Performance> outcomes(Value value, StoryCaller caller) {
        List<String> expected =
                value.items().stream().map(item -> item.choice(OUTCOMES)).toList();
        return performance -> Dialogue.expect(
                "the list of stored outcomes",
                caller.chat(performance).read().outcomes().stream()
                        .map(Outcome::toString)
                        .toList(),
                expected);
    }

    private static List<String> lines(Value list) {
        return list.items().stream().map(Expectations::line).toList();
    }

    private static String line(Value item) {
        Map<String, Value> fields = item.fields(LINES).values();
        if (fields.size() != 1) {
            throw item.mistake("a line is one of " + LINES + ". Start each with a dash of its own.");
        }
        var line = fields.entrySet().iterator().next();
        return line.getKey() + ": " + line.getValue().text();
    }

    /** A delivery to a reader that keeps each event once. An event that comes again must be the same. */
    static Consumer<Performance> receive(Value value, StoryCaller caller) {
        Matcher range = RANGE.matcher(value.text());
        boolean isRange = range.matches();
        boolean rest = value.text().equalsIgnoreCase("rest");
        int from = isRange ? Integer.parseInt(range.group(1)) : 1;
        int to = isRange ? Integer.parseInt(range.group(2)) : Integer.MAX_VALUE;
        if (from > to || !(isRange || rest || value.text().equalsIgnoreCase("all"))) {
            throw value.mistake(
                    "\"receive\" takes all, rest or a range such as 6-8, not " + Show.text(value.text()) + ".");
        }
        return performance -> {
            List<Activity> have = performance.received(caller);
            int skipped = rest ? have.size() : Math.min(from - 1, have.size());
            List<Activity> delivered =
                    caller.events(performance, ShownTurn.cursorAfter(have.subList(0, skipped))).stream()
                            .limit(to - (long) skipped)
                            .toList();
            List<Activity> known = have.subList(skipped, Math.min(have.size(), to));
            ShownTurn.expectSame(
                    "the list of events that came again",
                    delivered.stream().limit(known.size()).toList(),
                    known);
            have.addAll(delivered.stream().skip(known.size()).toList());
        };
    }

    static Consumer<Performance> shows(Value value, StoryCaller caller) {
        List<String> expected =
                value.items().stream().map(Expectations::shownTurn).toList();
        return performance -> {
            List<Activity> have = performance.received(caller);
            List<String> shown = ShownTurn.of(have).stream()
                    .map(view -> view.status() + ": " + view.text())
                    .toList();
            Dialogue.expect("the list of turns that the reader shows", shown, expected);
        };
    }

    private static String shownTurn(Value item) {
        Map<String, Value> turn =
                item.fields(Dialogue.join(OUTCOMES, List.of("running"))).values();
        if (turn.size() != 1) {
            throw item.mistake("a turn is its status and its text, as in \"completed: Hello\".");
        }
        var only = turn.entrySet().iterator().next();
        return only.getKey() + ": "
                + (only.getValue().isBlank() ? "" : only.getValue().text());
    }
}
