package dev.turnproof.tck.internal.runtime.scenario;

import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.rule.Family;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One story, checked for mistakes and ready to run. */
final class Story {
    private static final List<String> KEYS = List.of("version", "family", "title", "model", "steps");

    private record Located(String location, Consumer<Performance> action) {}

    private final Family family;
    private final String title;
    private final Needs needs = new Needs();
    private final ModelScript script;
    private final List<Located> steps = new ArrayList<>();

    Story(Value story) {
        Value.Fields fields = story.fields(KEYS);
        Value version = fields.required("version");
        if (version.count() != 1) {
            throw version.mistake("the story has version " + version.count() + ", and this kit reads version 1.");
        }
        family = fields.required("family")
                .choice(Arrays.stream(Family.values())
                        .filter(Family::isInvariant)
                        .toList());
        title = fields.required("title").text();
        script = new ModelScript(fields.optional("model").map(Value::entries).orElse(Map.of()), needs);
        var reader = new StepReader(script, needs);
        Value list = fields.required("steps");
        for (Value step : list.items()) {
            steps.add(new Located(step.location(), reader.read(step)));
        }
        if (steps.isEmpty()) {
            throw list.mistake("a story needs at least one step.");
        }
        script.requireAllSent(reader.prompts());
    }

    Family family() {
        return family;
    }

    String title() {
        return title;
    }

    /** What the story needs and the runtime does not claim. */
    List<String> unmetBy(RuntimeProbe probe) {
        return needs.unmetBy(probe);
    }

    /** Plays the story, and then has its sessions checked and deleted. */
    void run(RuntimeProbe probe) {
        var performance = new Performance(probe, needs.kills());
        script.load(performance);
        for (Located step : steps) {
            attribute("at " + step.location(), () -> step.action().accept(performance));
        }
        attribute("after its last step, at " + steps.get(steps.size() - 1).location(), probe::finish);
    }

    private void attribute(String where, Runnable action) {
        try {
            action.run();
        } catch (AssertionError e) {
            Evidence evidence = e instanceof Violation violation ? violation.evidence() : Evidence.of("");
            throw new Violation(evidence.withProblem("The story \"" + title + "\" breaks " + where + ".\n"
                    + String.valueOf(e.getMessage()).strip()));
        }
    }
}
