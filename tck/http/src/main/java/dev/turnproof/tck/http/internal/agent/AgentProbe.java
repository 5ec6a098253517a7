package dev.turnproof.tck.http.internal.agent;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.runtime.conversation.Circumstance;
import dev.turnproof.tck.internal.runtime.stage.KnownFindings;
import dev.turnproof.tck.internal.runtime.stage.Runtimes;
import dev.turnproof.tck.internal.runtime.stage.Script;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A rule's hold on an agent at the level of its protocol. */
public final class AgentProbe {
    private final Trial trial;
    private final Script script;
    private final Runtimes runtimes;
    private final Scope owner;

    public AgentProbe(Trial trial) {
        this.trial = trial;
        script = new Script(trial);
        runtimes = Runtimes.of(trial, script);
        owner = trial.newScope();
        trial.cleanUp(runtimes);
        trial.cleanUp(script::close);
    }

    public Script script() {
        return script;
    }

    public Scope owner() {
        return owner;
    }

    public Scope stranger() {
        require(Feature.SCOPES);
        return trial.newScope();
    }

    public void require(Feature feature) {
        if (!runtimes.features().contains(feature)) {
            throw Undecided.notApplicable("the subject does not claim " + feature.name());
        }
    }

    public void require(Capability capability) {
        trial.require(capability);
    }

    /** The driver, after starting the server if it is down. */
    public <T extends AgentRuntime> T driver(Class<T> type) {
        return type.cast(runtimes.get(Via.FIRST));
    }

    public void restart() {
        script.step("kit", "restart", "");
        runtimes.restart();
    }

    /** Makes the call a step of a failure's history. A refusal breaks the rule. */
    public <T> T call(String what, Supplier<T> call) {
        return attempt("owner", what, call)
                .orElseThrow(() -> new Violation("The agent refused a valid call: " + what + "."));
    }

    /** A finding that also accounts for what goes wrong in a generated conversation with this circumstance. */
    public Violation wronglyAccepted(Circumstance command, String problem) {
        String summary = command + " is accepted where it must be refused";
        var diagnosis = new Diagnosis(
                trial.rule().family(), summary, summary, List.of(), trial.rule().cause(), JsonObject.EMPTY);
        KnownFindings.of(trial).addAccepted(trial, command, diagnosis);
        return new Violation(Evidence.of(problem).withDiagnosis(diagnosis));
    }

    /** Empty if the agent refuses the call. */
    public <T> Optional<T> attempt(String actor, String what, Supplier<T> call) {
        int step = script.step(actor, what, Script.RUNNING);
        try {
            T result = script.timing().await(what, script.timing().start(call));
            script.observe(step, String.valueOf(result));
            return Optional.of(result);
        } catch (AgentException | JsonException e) {
            script.observe(step, "refused: " + e.getMessage());
            return Optional.empty();
        }
    }
}
