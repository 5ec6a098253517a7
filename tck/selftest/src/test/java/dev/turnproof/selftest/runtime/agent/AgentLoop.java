package dev.turnproof.selftest.runtime.agent;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs one turn of a {@link SmallAgent} until it ends or waits. */
record AgentLoop(SmallAgent agent, RuntimeSetup setup, AgentSession session, AgentTurn turn, Cancellation stop) {
    private static final int MOST_STEPS = 12;

    /** @param answer to the first call that needs a person */
    void run(@Nullable Answer answer) {
        try {
            if (answer != null && agent.has(Defect.RESUME_RERUNS_ITS_STEP)) {
                turn.lastCalls().stream()
                        .filter(call -> call.name().equals("lookup")
                                && !turn.openCalls().contains(call))
                        .forEach(this::execute);
            }
            for (Answer given = answer; settleCalls(given) && askModel(); ) {
                given = null;
            }
        } catch (RuntimeException e) {
            change(() -> turn.end(Outcome.FAILED));
        }
    }

    /** Whether the turn goes on. */
    private boolean settleCalls(@Nullable Answer answer) {
        Answer unused = answer;
        if (agent.has(Habit.RUNS_LOOKUPS_SIDE_BY_SIDE)) {
            openCalls().stream()
                    .filter(call -> call.name().equals("lookup"))
                    .map(call -> CompletableFuture.runAsync(() -> use(call), task -> new Thread(task).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        for (ToolCall call : openCalls()) {
            Answer given = unused;
            if (call.name().equals("lookup")) {
                use(call);
                continue;
            }
            unused = agent.has(Defect.ONE_APPROVAL_COVERS_THE_REPLY) && Answer.APPROVE.equals(given) ? given : null;
            if (given == null) {
                change(() -> {
                    turn.outcome = Outcome.WAITING;
                    turn.questionId = UUID.randomUUID().toString();
                    turn.show(Activity.Kind.WAITING, "");
                });
                return false;
            } else if (given.equals(Answer.APPROVE)) {
                change(() -> turn.transferring = call.arguments());
                use(call);
            } else if (given.text() != null && agent.has(Defect.ANSWERS_THE_FIRST_QUESTION_AGAIN)) {
                ToolCall first = turn.lastCalls().stream()
                        .filter(other -> other.name().equals(call.name()))
                        .findFirst()
                        .orElseThrow();
                change(() -> turn.addResult(first, Objects.requireNonNull(given.text())));
            } else if (given.text() != null || agent.has(Habit.GOES_ON_AFTER_A_DENIAL)) {
                change(() ->
                        turn.addResult(call, wrapped(Objects.requireNonNullElse(given.text(), "The person said no."))));
            } else {
                change(() -> turn.end(Outcome.DENIED));
            }
        }
        return !stop.isCancelled();
    }

    private List<ToolCall> openCalls() {
        synchronized (session) {
            return turn.openCalls();
        }
    }

    private void use(ToolCall call) {
        if (!stop.isCancelled() || agent.has(Defect.CANCEL_STOPS_ONLY_ONE_CALL)) {
            String result = execute(call);
            change(() -> {
                turn.addResult(call, wrapped(result));
                turn.transferring = null;
            });
        }
    }

    private String execute(ToolCall call) {
        try {
            return setup.tools()
                    .run(
                            call.name(),
                            call.arguments(),
                            agent.has(Defect.CANCEL_STOPS_ONLY_ONE_CALL) ? new Cancellation() : stop);
        } catch (RuntimeException e) {
            return "Error: " + e.getMessage();
        }
    }

    private String wrapped(String result) {
        return agent.has(Habit.WRAPS_RESULTS)
                ? JsonObject.EMPTY.with("output", result).toString()
                : result;
    }

    /** Whether the reply has calls. */
    private boolean askModel() {
        if (turn.replies().size() == MOST_STEPS) {
            change(() -> turn.end(agent.has(Defect.STEP_LIMIT_SUCCEEDS) ? Outcome.COMPLETED : Outcome.INCOMPLETE));
            return false;
        }
        var text = new StringBuilder();
        ModelReply reply;
        try {
            reply = generate(text);
        } catch (ModelException e) {
            if (!agent.has(Habit.RETRIES_THE_MODEL)) {
                throw e;
            }
            text.setLength(agent.has(Defect.RETRY_KEEPS_THE_BROKEN_TEXT) ? text.length() : 0);
            reply = generate(text);
        }
        Message said = Message.assistant(text.toString(), reply.message().toolCalls())
                .withMetadata(reply.message().metadata());
        boolean isWhole = !reply.finishReason().isCutOff()
                && !(said.text().isEmpty() && said.toolCalls().isEmpty());
        change(() -> {
            if (isWhole) {
                turn.add(said);
                boolean isLost = agent.has(Defect.EVENTS_SKIP_AN_ANSWERED_STEP)
                        && turn.questionId != null
                        && !said.toolCalls().isEmpty();
                turn.show(Activity.Kind.TEXT, isLost ? "" : said.text());
                said.toolCalls().forEach(call -> turn.show(Activity.Kind.TOOL_CALL, call.name()));
            }
            if (!isWhole || said.toolCalls().isEmpty()) {
                turn.end(isWhole ? Outcome.COMPLETED : Outcome.INCOMPLETE);
            }
        });
        return !stop.isCancelled();
    }

    private ModelReply generate(StringBuilder text) {
        var request = new ModelRequest(
                ModelRequest.Purpose.TURN,
                "any",
                new AgentMemory(agent, setup).shown(session, turn),
                List.of(),
                null,
                null);
        return setup.model()
                .generate(
                        request,
                        piece -> text.append(agent.has(Defect.DROPS_BLANK_PIECES) && piece.isBlank() ? "" : piece),
                        stop);
    }

    /** Changes nothing once the turn has ended or waits. */
    private void change(Runnable change) {
        synchronized (session) {
            if (!stop.isCancelled()) {
                change.run();
                session.save();
            }
            if (turn.outcome != null) {
                stop.cancel();
            }
        }
    }
}
