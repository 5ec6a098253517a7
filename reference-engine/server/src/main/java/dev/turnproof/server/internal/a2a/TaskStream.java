package dev.turnproof.server.internal.a2a;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.server.internal.http.Framing;
import dev.turnproof.server.internal.http.Problem;
import java.util.Optional;

/** A task, and then its updates until it ends or next asks for input. */
final class TaskStream implements Framing {

    private final RpcId request;
    private final TaskProgress progress;
    private String opening;
    private boolean finished;

    TaskStream(RpcId request, Task task, long historyLength) {
        this.request = request;
        this.progress = task.progress();
        this.opening = frame(request.result(JsonObject.EMPTY.with("task", task.toJson(historyLength, true))));
    }

    /** Given away, as it may be large. */
    @Override
    public String opening() {
        String text = opening;
        opening = "";
        return text;
    }

    @Override
    public void append(StringBuilder text, RunEvent event) {
        progress.apply(event, update -> {
            text.append("data: ").append(request.result(update)).append("\n\n");
            finished = progress.state().atRest();
        });
    }

    @Override
    public boolean finished() {
        return finished;
    }

    /** A log that ends without finishing the stream was closed by an answer. */
    @Override
    public Optional<RunRef> sequel() {
        return progress.seq() == 0 ? Optional.of(progress.run()) : Optional.empty();
    }

    @Override
    public String error(Problem problem) {
        return frame(request.error(RpcError.of(problem)));
    }

    private static String frame(JsonObject response) {
        return "data: " + response + "\n\n";
    }
}
