package dev.turnproof.tck.http.subject;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.run.Answer;
import dev.turnproof.tck.http.internal.agent.AgentException;
import dev.turnproof.tck.http.internal.agent.AgentJson;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import dev.turnproof.tck.internal.runtime.script.ScriptedTools;
import dev.turnproof.tck.internal.runtime.stage.Timing;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.TestTool;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The few turns before the first rule, by which the kit learns whether an agent can be checked, and what it can do. */
final class FirstContact {
    private static final String GREETING = "Say hello.";

    private final ServerHost host;
    private final Deployment deployment;
    private final ScriptedModel model = new ScriptedModel();
    private final ScriptedTools tools = new ScriptedTools();
    private final Scope scope = new Scope("first");
    private final Scope other = new Scope("other");
    private final Set<Feature> features = EnumSet.noneOf(Feature.class);
    private final List<String> notes = new ArrayList<>();

    FirstContact(ServerHost host, Deployment deployment) {
        this.host = host;
        this.deployment = deployment;
        host.play(model, tools);
        host.assignToken(scope);
        host.assignToken(other);
    }

    ScriptedModel model() {
        return model;
    }

    Scope scope() {
        return scope;
    }

    Set<Feature> features() {
        return features;
    }

    List<String> notes() {
        return notes;
    }

    /** Holds the first turn, and gives its session. Another version of the protocol is reported before all else. */
    String greet(AgentRuntime agent, Runnable expectVersion) {
        String session = agent.create(scope);
        String result = describe(() -> agent.send(scope, session, GREETING, null));
        expectVersion.run();
        if (model.calls().isEmpty()) {
            throw host.ignoresTheModel("Its first turn " + result + ". ");
        }
        if (model.calls(GREETING).isEmpty()) {
            throw host.cannotBeChecked("sent the prompt " + Show.text(GREETING) + " to its model as "
                    + Show.text(model.calls().get(0).prompt())
                    + ". The scripted model needs the prompt unchanged, as the last user message.");
        }
        return session;
    }

    /** Whether a second prompt, sent alone, reaches the model after the first. */
    boolean remembers(AgentRuntime agent, String session) {
        describe(() -> agent.send(scope, session, "And again.", null));
        return model.calls("And again.").stream()
                .anyMatch(call -> call.history().stream()
                        .anyMatch(message -> message.text().equals(GREETING)));
    }

    void findScopes(AgentRuntime agent) {
        if (deployment.tokens().size() < 2) {
            notes.add("No second tenant was tried. Give --tokens with the tokens of two scopes.");
            return;
        }
        describe(() -> agent.send(other, agent.create(other), "Hello from the second scope.", null));
        features.add(Feature.SCOPES);
    }

    /** Both protocols let an agent run a repeated request again, so only one that recognises it is held to that. */
    void findRequestIds(AgentRuntime agent, String field) {
        String session = agent.create(scope);
        String id = AgentJson.newId();
        Supplier<TurnEnd> send = () -> agent.send(scope, session, "Only once.", id);
        String first = describe(send);
        if (first.equals(describe(send)) && model.calls("Only once.").size() == 1) {
            features.add(Feature.REQUEST_IDS);
            notes.add("The agent takes a repeated " + field + " for the same turn.");
        } else {
            notes.add("The agent does not take a repeated " + field + " for the same turn, which its protocol allows.");
        }
    }

    boolean isOffered(TestTool tool) {
        return model.calls().stream()
                .flatMap(call -> call.request().tools().stream())
                .anyMatch(offered -> offered.name().equals(tool.toolName()));
    }

    void findTestTools(AgentRuntime agent) {
        List<TestTool> offered =
                Stream.of(TestTool.values()).filter(this::isOffered).toList();
        if (offered.isEmpty()) {
            throw host.cannotBeChecked(
                    "was said to have the test tools, but offers its model none of lookup, transfer and ask_user.");
        }
        for (TestTool tool : offered) {
            features.add(
                    switch (tool) {
                        case LOOKUP -> Feature.TOOLS;
                        case TRANSFER -> Feature.APPROVALS;
                        case ASK_USER -> Feature.QUESTIONS;
                    });
        }
        notes.add("The server's own tools were called: "
                + offered.stream().map(TestTool::toolName).collect(Collectors.joining(", ")) + ".");
        offered.stream()
                .filter(tool -> tool != TestTool.ASK_USER)
                .findFirst()
                .ifPresent(tool -> expectReported(agent, tool));
    }

    /** A tool that runs unseen would look like one that never ran. */
    private void expectReported(AgentRuntime agent, TestTool tool) {
        model.on("Use your tool.", reply().call(tool, "first"));
        String session = agent.create(scope);
        describe(() -> {
            String question = agent.send(scope, session, "Use your tool.", null).questionId();
            return question == null ? TurnEnd.completed("") : agent.answer(scope, session, question, Answer.APPROVE);
        });
        if (model.calls("Use your tool.").size() > 1 && tools.executions().isEmpty()) {
            throw host.cannotBeChecked(
                    "ran " + tool.toolName() + " without the kit seeing it. A test tool must POST its arguments to"
                            + " the model's base URL followed by /tools/" + tool.toolName() + ".");
        }
    }

    /** What a turn came to, in words that follow "The turn". */
    String describe(Supplier<TurnEnd> turn) {
        try {
            TurnEnd end = await(start(turn));
            return "ended as " + end.outcome() + (end.text().isEmpty() ? "" : " with " + Show.text(end.text()));
        } catch (AgentException | JsonException e) {
            return "failed: " + e.getMessage();
        }
    }

    <T> CompletableFuture<T> start(Supplier<T> call) {
        return CompletableFuture.supplyAsync(call, task -> {
            var thread = new Thread(task, "turnproof-first-contact");
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** @throws AgentException if the agent refuses the call or takes too long */
    <T> T await(CompletableFuture<T> call) {
        try {
            return call.get(deployment.patience().toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new AgentException("no end within " + Show.duration(deployment.patience()));
        } catch (InterruptedException e) {
            throw Timing.abandoned();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof AgentException refusal && refusal.refusesToken()) {
                throw host.cannotBeChecked(
                        (deployment.tokens().isEmpty() ? "wants a token, and none was given: " : "refuses a token: ")
                                + refusal.getMessage() + ".");
            }
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
        }
    }
}
