package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.Call;
import dev.turnproof.tck.internal.transcript.call.Reply;
import dev.turnproof.tck.internal.transcript.call.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** The calls of one case, worded only if it fails. */
final class History {
    private final Wording wording;
    private final List<Supplier<Step>> steps = new CopyOnWriteArrayList<>();

    History(Wording wording) {
        this.wording = wording;
    }

    void add(Via via, Call call, Reply reply) {
        steps.add(() -> new Step(via.toString(), wording.of(call), wording.of(call, reply)));
    }

    void note(String event) {
        steps.add(() -> new Step("", event, ""));
    }

    void clear() {
        steps.clear();
    }

    /** Instances are named only if there is more than the first. */
    List<Step> steps() {
        List<Step> all = steps.stream().map(Supplier::get).toList();
        boolean alone = all.stream()
                .allMatch(step -> step.actor().isEmpty() || step.actor().equals(Via.FIRST.toString()));
        return alone
                ? all.stream()
                        .map(step -> new Step("", step.call(), step.observed()))
                        .toList()
                : all;
    }

    /** Blames the last step. */
    Violation violation(String expected, String problem) {
        var shown = new ArrayList<>(steps());
        shown.add(shown.remove(shown.size() - 1).expecting(expected));
        return new Violation(Evidence.of(problem).withSteps(shown));
    }
}
