package dev.turnproof.tck.internal.runtime.probe;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Investigator;
import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.runtime.stage.Runtimes;
import dev.turnproof.tck.internal.runtime.stage.Script;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What one plain turn shows of a subject's own runtime, before any rule relies on it. */
record FirstTurn(boolean canRead, boolean canDelete) implements Subject.Resource {
    private static final String PROMPT = "Say hello.";

    /** No judge goes over the first turn. */
    record Unjudged() implements Investigator {
        @Override
        public Optional<Evidence> describe(AssertionError failure) {
            return Optional.empty();
        }

        @Override
        public Optional<Evidence> describeHang(String problem) {
            return Optional.empty();
        }

        @Override
        public void replay(JsonObject savedCase) {
            throw new IllegalStateException("the rule's own investigator comes before any replay");
        }
    }

    /** @throws CannotRunException if the turn does not reach the scripted model, as no rule would then prove anything */
    static FirstTurn play(Trial trial) {
        var script = new Script(trial);
        Runtimes runtimes = Runtimes.of(trial, script);
        if (runtimes.isTheEngine()) {
            return new FirstTurn(true, true);
        }
        AgentRuntime runtime = runtimes.get(Via.FIRST);
        Scope scope = trial.newScope();
        Attempt<String> created = trial.watch(() -> "create", () -> Attempt.of(() -> runtime.create(scope)));
        String id =
                created.accepted().orElseThrow(() -> neverReached(runtimes, "Its create failed: " + created.error()));
        trial.announce(scope, id);

        CompletableFuture<Attempt<TurnEnd>> sent =
                script.timing().start(() -> Attempt.of(() -> runtime.send(scope, id, PROMPT, null)));
        boolean ended = script.timing().within(trial.timeout(), sent);
        if (script.model().calls().isEmpty()) {
            Attempt<TurnEnd> attempt = ended
                    ? script.timing().await("send", sent)
                    : new Attempt<>(null, "no answer in " + Show.duration(trial.timeout()));
            supports(trial, () -> runtime.delete(scope, id));
            throw neverReached(runtimes, "It came to: " + new TurnReport("send", attempt.value(), attempt.error()));
        }
        script.timing().await("send " + Show.text(PROMPT), sent);
        return new FirstTurn(
                supports(trial, () -> runtime.read(scope, id)), supports(trial, () -> runtime.delete(scope, id)));
    }

    private static CannotRunException neverReached(Runtimes runtimes, String detail) {
        List<String> asked = runtimes.unknownRequests();
        return new CannotRunException("The runtime's first turn never reached the scripted model. " + detail + ". "
                + (asked.isEmpty()
                        ? "Give its model client the kit's modelUrl as the base URL."
                        : "It asked for " + String.join(" and ", asked) + ", which the kit does not serve."));
    }

    /** A call that fails in any other way is there, and a rule will say so. */
    private static boolean supports(Trial trial, Runnable call) {
        return trial.watch(() -> "the first read or delete", () -> {
            try {
                call.run();
                return true;
            } catch (RuntimeException | Violation e) {
                return !(e instanceof UnsupportedOperationException);
            }
        });
    }

    @Override
    public void close() {}
}
