package dev.turnproof.engine;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A model that does what the last prompt says. {@code call a b} asks for those tools and then replies with their results,
 * {@code hang} streams a word and waits to be cancelled, and any other prompt is echoed in two deltas.
 */
final class Puppet implements Model {
    final List<ModelRequest> requests = new CopyOnWriteArrayList<>();
    final Semaphore hanging = new Semaphore(0);
    final Semaphore released = new Semaphore(0);

    @Override
    public ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
        requests.add(request);
        if (request.purpose() == ModelRequest.Purpose.SUMMARY) {
            return ModelReply.text("the gist");
        }
        Message last = request.messages().get(request.messages().size() - 1);
        if (last.role() == Role.TOOL) {
            return ModelReply.text("got " + last.text());
        }
        if (last.text().startsWith("call ")) {
            return ModelReply.calls(
                    "",
                    Stream.of(last.text().split(" "))
                            .skip(1)
                            .map(name -> new ToolCall(
                                    "same-id", name, "{\"question\":\"Which?\",\"name\":\"n\",\"text\":\"t\"}"))
                            .toList());
        }
        if (last.text().equals("hang")) {
            deltas.accept("partial");
            hanging.release();
            try {
                cancellation.sleep(Duration.ofMinutes(1));
            } finally {
                released.release();
            }
        }
        deltas.accept("echo ");
        deltas.accept(last.text());
        return ModelReply.text("echo " + last.text());
    }
}
