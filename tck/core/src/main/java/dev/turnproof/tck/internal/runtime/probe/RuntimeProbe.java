package dev.turnproof.tck.internal.runtime.probe;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.Investigator;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.runtime.conversation.Breach;
import dev.turnproof.tck.internal.runtime.conversation.ConversationJudge;
import dev.turnproof.tck.internal.runtime.conversation.DesignChoice;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.conversation.Fact;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import dev.turnproof.tck.internal.runtime.stage.KnownFindings;
import dev.turnproof.tck.internal.runtime.stage.LaunchingFixture;
import dev.turnproof.tck.internal.runtime.stage.Runtimes;
import dev.turnproof.tck.internal.runtime.stage.Script;
import dev.turnproof.tck.internal.runtime.stage.Timing;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A rule's hold on any runtime. A rule says what happens, and the {@link ConversationJudge} then goes over all of it. So
 * no rule passes on a turn that failed for another reason than the rule's own.
 */
public final class RuntimeProbe {
    private static final String WITNESS = "What have we said so far?";

    private final Trial trial;
    private final FirstTurn firstTurn;
    private final Script script;
    private final Runtimes runtimes;
    private final Scope scope;
    private final Map<Fact.SessionKey, Chat> chats = Collections.synchronizedMap(new LinkedHashMap<>());
    private final Set<DesignChoice> choices = EnumSet.noneOf(DesignChoice.class);
    private @Nullable Scope strangerScope;
    private boolean closed;

    public RuntimeProbe(Trial trial) {
        this(trial, firstTurn(trial), "");
        investigateWith(
                new ExampleInvestigator(this, trial, runtimes.isTheEngine()),
                () -> script.log().facts().contains(new Fact.InstancesEnded()));
        trial.afterRule(this::finish);
        trial.cleanUp(this::close);
    }

    /** For one of a rule's many cases. The caller judges it and closes it. */
    public static RuntimeProbe ofOneCase(Trial trial) {
        // The hyphen is for a stranger whose scope differs only in punctuation.
        return new RuntimeProbe(trial, firstTurn(trial), "-a");
    }

    private static FirstTurn firstTurn(Trial trial) {
        return trial.subject().shared(FirstTurn.class, FirstTurn.class, () -> {
            trial.investigateWith(new FallbackInvestigator(new FirstTurn.Unjudged(), trial, false, () -> false));
            return FirstTurn.play(trial);
        });
    }

    private RuntimeProbe(Trial trial, FirstTurn firstTurn, String scopeSuffix) {
        this.trial = trial;
        this.firstTurn = firstTurn;
        script = new Script(trial);
        runtimes = Runtimes.of(trial, script);
        scope = trial.use(new Scope(limits().id(trial.subject().uniqueName() + scopeSuffix)));
    }

    /** @param disrupted whether the rule has come to a restart or a kill */
    public void investigateWith(Investigator first, BooleanSupplier disrupted) {
        trial.investigateWith(new FallbackInvestigator(first, trial, runtimes.isTheEngine(), disrupted));
    }

    public Script script() {
        return script;
    }

    public Timing timing() {
        return script.timing();
    }

    public ScriptedModel model() {
        return script.model();
    }

    public Effort effort() {
        return trial.effort();
    }

    public DeclaredLimits limits() {
        return trial.claims().limits();
    }

    public String newRequestId() {
        return limits().id(trial.subject().uniqueName());
    }

    public boolean has(Feature feature) {
        return runtimes.features().contains(feature) && (feature != Feature.OUTCOMES || canRead());
    }

    public boolean has(Capability capability) {
        return runtimes.has(capability);
    }

    /** Whether a turn can be sent again under its request id. */
    public boolean canRepeat(boolean turnPauses) {
        return has(Feature.REQUEST_IDS)
                && !(turnPauses
                        && trial.subject().fixture() instanceof LaunchingFixture server
                        && !server.requestIdOutlastsAPause());
    }

    public boolean canRead() {
        return firstTurn.canRead();
    }

    public boolean canDelete() {
        return firstTurn.canDelete();
    }

    /** Ends the rule as not applicable unless the runtime claims all of these. */
    public RuntimeProbe require(Feature... features) {
        Arrays.stream(features)
                .forEach(feature -> require(has(feature), "the subject does not claim " + feature.name()));
        return this;
    }

    public RuntimeProbe require(Capability... capabilities) {
        Arrays.stream(capabilities)
                .forEach(capability -> require(has(capability), "the subject does not claim " + capability.name()));
        return this;
    }

    public RuntimeProbe requireRead() {
        require(canRead(), "the runtime has no read");
        return this;
    }

    public RuntimeProbe requireDelete() {
        require(canDelete(), "the runtime has no delete");
        return this;
    }

    private static void require(boolean present, String otherwise) {
        if (!present) {
            throw Undecided.notApplicable(otherwise);
        }
    }

    /** A new session in the rule's own scope. */
    public Chat newChat() {
        return newChat(Via.FIRST);
    }

    public Chat newChat(Via via) {
        return newChat(scope, via);
    }

    /** A new session in the scope that {@link Chat#asStranger()} uses. */
    Chat newStrangersChat(Via via) {
        return newChat(strangerScope(), via);
    }

    private Chat newChat(Scope owner, Via via) {
        AgentRuntime runtime = runtime(via);
        String id =
                watch("create", () -> Attempt.of(() -> runtime.create(owner))).require("create");
        trial.announce(owner, id);
        var key = new Fact.SessionKey(owner, id);
        script.log().add(new Fact.Created(key));
        var chat = new Chat(this, "session " + (chats.size() + 1), key, key, via);
        remember(chat);
        return chat;
    }

    /** Opens the instance now, so that no call has to wait for that. */
    public void open(Via via) {
        runtime(via);
    }

    /** The second instance where there may be one. */
    public Via otherInstance() {
        return has(Capability.SHARED) ? Via.SECOND : Via.FIRST;
    }

    public void restart() {
        script.step("kit", "restart", "");
        script.log().add(new Fact.InstancesEnded());
        runtimes.restart();
    }

    /** Kills the process behind {@link Via#CHILD}. */
    public void kill() {
        script.step("kit", "kill " + Via.CHILD, "");
        script.log().add(new Fact.InstancesEnded());
        runtimes.kill();
        script.wrapUp();
    }

    /** Expects what the model saw, system messages aside, when it was last called for this prompt. */
    public void expectModelSaw(String prompt, List<String> expected) {
        Dialogue.expect(
                "the model's history for " + Show.text(prompt),
                Dialogue.of(script.lastCall(prompt).history()),
                expected);
    }

    public void expectToolRuns(String query, int expected) {
        script.expectToolRuns(query, expected);
    }

    public void expectModelCalls(String prompt, int expected) {
        script.expectModelCalls(prompt, expected);
    }

    /** Notes for the report a choice that only the rule can see. */
    public void saw(DesignChoice choice) {
        newJudge().saw(choice);
        choices.add(choice);
    }

    public ConversationJudge newJudge() {
        return new ConversationJudge(has(Feature.OUTCOMES), runtimes.isTheEngine());
    }

    /** The first thing that is wrong with what has happened so far. */
    Optional<Evidence> breach() {
        ConversationJudge judge = newJudge();
        for (Fact fact : script.log().facts()) {
            try {
                judge.accept(fact);
            } catch (Breach breach) {
                KnownFindings.of(trial).add(trial, breach);
                return Optional.of(breach.diagnosed(trial.rule().family()));
            }
        }
        choices.addAll(judge.choices());
        return Optional.empty();
    }

    /** Looks at every session once more, judges, and cleans up. The harness does so after a rule. */
    public void finish() {
        if (closed) {
            return;
        }
        script.wrapUp();
        for (Chat chat : List.copyOf(chats.values())) {
            Chat first = chat.via(Via.FIRST).look();
            // What an unsuccessful turn leaves behind may show only in the next request.
            boolean needsWitness =
                    !canRead() || (!runtimes.isTheEngine() && script.log().endsUnsuccessfully(chat.key()));
            if (needsWitness && script.log().exists(chat.key()) && script.log().openTurns(chat.key()) == 0) {
                first.send(WITNESS);
            }
        }
        breach().ifPresent(evidence -> {
            throw new Violation(evidence);
        });
        if (model().calls().isEmpty()) {
            throw Undecided.inconclusive("No turn reached the model, so nothing was put to the runtime.");
        }
        report(choices);
        close();
    }

    /** Says in the report which of the allowed designs the runtime has shown. */
    public void report(Set<DesignChoice> seen) {
        if (!seen.isEmpty() && !runtimes.isTheEngine()) {
            trial.tried(
                    "design",
                    "the runtime " + seen.stream().map(DesignChoice::toString).collect(Collectors.joining("; ")),
                    List.of());
        }
    }

    /** Removes the sessions, as far as the runtime can. */
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (runtimes) {
            script.close();
            List.copyOf(chats.values()).stream()
                    .filter(chat -> canDelete())
                    .forEach(chat -> chat.via(Via.FIRST).tryDelete());
        }
    }

    void remember(Chat chat) {
        chats.putIfAbsent(chat.key(), chat);
    }

    Scope ownersScope() {
        return scope;
    }

    /**
     * Makes the stranger's scope from the owner's, if it has none yet and the limits admit that. There is only ever one
     * stranger, since a server may have been given the tokens of just two scopes.
     */
    public synchronized void nameStranger(UnaryOperator<String> fromTheOwners) {
        String id = fromTheOwners.apply(scope.id());
        if (strangerScope == null && !id.equals(scope.id()) && limits().admitsId(id)) {
            strangerScope = trial.use(new Scope(id));
        }
    }

    synchronized Scope strangerScope() {
        if (strangerScope == null) {
            strangerScope = trial.newScope();
        }
        return strangerScope;
    }

    AgentRuntime runtime(Via via) {
        return runtimes.get(via);
    }

    <T> T watch(String what, Supplier<T> call) {
        return trial.watch(() -> what, call);
    }
}
