package dev.turnproof.server.internal.a2a;

import dev.turnproof.api.conversation.OpenTurn;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Interaction;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.server.internal.http.EventStream;
import dev.turnproof.server.internal.http.Exchange;
import dev.turnproof.server.internal.http.Framing;
import dev.turnproof.server.internal.turn.Submissions;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import org.eclipse.jetty.http.HttpStatus;

/** The methods that send a message, or act on one task. */
record TaskMethods(Exchange exchange, ScopedEngine engine, RpcId request, JsonObject params) {

    void send(boolean streaming) {
        UserMessage message = params.required("message", UserMessage::fromJson);
        JsonObject options = params.optional("configuration", Params::of).orElse(JsonObject.EMPTY);
        long historyLength = Params.historyLength(options);
        boolean immediately = Params.flag(options, "returnImmediately");
        if (options.optional("taskPushNotificationConfig", Json::asObject).isPresent()) {
            throw A2aEndpoint.noPushNotifications();
        }
        Task task = message.taskId().map(id -> answer(id, message)).orElseGet(() -> start(message));
        boolean atRest = task.progress().state().atRest();
        if (streaming && atRest) {
            byte[] only = new TaskStream(request, task, historyLength).opening().getBytes(StandardCharsets.UTF_8);
            exchange.send(HttpStatus.OK_200, Exchange.EVENT_STREAM, only);
        } else if (streaming) {
            follow(task, new TaskStream(request, task, historyLength));
        } else if (immediately || atRest) {
            exchange.send(HttpStatus.OK_200, new AwaitedTask(request, task, historyLength).answer());
        } else {
            follow(task, new AwaitedTask(request, task, historyLength));
        }
    }

    void get() {
        long historyLength = Params.historyLength(params);
        exchange.inTurn(() -> reply(Task.read(engine.runs(), taskId()).toJson(historyLength, true)));
    }

    /** Cancelling twice is the same as cancelling once. */
    void cancel() {
        TaskId id = taskId();
        engine.runs().cancel(Task.read(engine.runs(), id).progress().run());
        Task task = Task.read(engine.runs(), id);
        if (task.progress().state() != TaskState.CANCELED) {
            throw new RpcError(
                    RpcError.Kind.TASK_NOT_CANCELABLE,
                    "the task has ended as " + task.progress().state());
        }
        reply(task.toJson(Integer.MAX_VALUE, true));
    }

    void subscribe() {
        exchange.inTurn(() -> {
            Task task = Task.read(engine.runs(), taskId());
            if (task.progress().state().terminal()) {
                throw unsupported("the task has ended, so read it with GetTask");
            }
            follow(task, new TaskStream(request, task, Integer.MAX_VALUE));
        });
    }

    private Task start(UserMessage message) {
        String sessionId = message.contextId().orElseGet(() -> UUID.randomUUID().toString());
        try {
            RunRef run = Submissions.submit(engine, sessionId, message.text(), message.id());
            return atStartOf(run, new TaskId(sessionId, run.runId()));
        } catch (EngineException e) {
            if (e.code() == EngineException.Code.SESSION_BUSY) {
                OpenTurn waiting = engine.sessions().requireHead(sessionId).activeTurn();
                if (waiting != null) {
                    throw unsupported("the context waits for input to its task " + new TaskId(sessionId, waiting.id())
                            + "; answer or cancel that first");
                }
            }
            throw e;
        }
    }

    private Task answer(TaskId id, UserMessage message) {
        TaskProgress now = Task.read(engine.runs(), id).progress();
        if (!message.contextId().orElse(id.sessionId()).equals(id.sessionId())) {
            throw new RejectedException("the task belongs to another context");
        }
        Interaction asked = now.pending().orElseThrow(() -> unsupported("the task takes no message in " + now.state()));
        return atStartOf(engine.runs().answer(message.replyTo(now.run(), asked)), id);
    }

    /**
     * The task before the command's run, so that its client gets every update however fast the run is. If the task has
     * moved past that run's own ending, as it may have for a repeated message, it is given as it is now.
     */
    private Task atStartOf(RunRef run, TaskId id) {
        Payload latest = Submissions.latest(engine.runs(), run).orElse(null);
        return latest instanceof Payload.RunContinued || latest instanceof Payload.RunCancelled
                ? Task.read(engine.runs(), id)
                : Task.readUntil(engine.runs(), id, run.runId());
    }

    private void follow(Task task, Framing framing) {
        EventStream.open(
                exchange, engine.runs(), task.progress().run(), task.progress().seq(), framing);
    }

    private TaskId taskId() {
        return TaskId.parse(params.string("id"));
    }

    void reply(JsonObject result) {
        exchange.send(HttpStatus.OK_200, request.result(result));
    }

    private static RpcError unsupported(String why) {
        return new RpcError(RpcError.Kind.UNSUPPORTED_OPERATION, why);
    }
}
