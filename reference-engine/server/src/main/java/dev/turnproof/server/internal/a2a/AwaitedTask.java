package dev.turnproof.server.internal.a2a;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.server.internal.http.Exchange;
import dev.turnproof.server.internal.http.Framing;
import dev.turnproof.server.internal.http.Problem;

/**
 * The one answer to a blocking send, given when the task ends or asks for input. As a stream it holds no thread, and
 * the white space that JSON allows before a value keeps the connection alive.
 */
final class AwaitedTask implements Framing {

    private final RpcId request;
    private final Task task;
    private final long historyLength;

    AwaitedTask(RpcId request, Task task, long historyLength) {
        this.request = request;
        this.task = task;
        this.historyLength = historyLength;
    }

    @Override
    public String mediaType() {
        return Exchange.JSON;
    }

    @Override
    public String opening() {
        return "";
    }

    @Override
    public String filler() {
        return "\n";
    }

    @Override
    public void append(StringBuilder text, RunEvent event) {
        task.apply(event);
        if (finished()) {
            text.append(answer());
        }
    }

    @Override
    public boolean finished() {
        return task.progress().state().atRest();
    }

    @Override
    public String error(Problem problem) {
        return request.error(RpcError.of(problem)).toString();
    }

    JsonObject answer() {
        return request.result(JsonObject.EMPTY.with("task", task.toJson(historyLength, true)));
    }
}
