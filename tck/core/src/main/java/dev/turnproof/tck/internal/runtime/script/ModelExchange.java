package dev.turnproof.tck.internal.runtime.script;

import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.tck.internal.runtime.script.provider.Provider;
import dev.turnproof.tck.internal.runtime.script.provider.ProviderCall;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries one reply of the scripted model to an HTTP client, in the client's API and the reply's shape. */
final class ModelExchange implements ReplyListener {
    private final Provider provider;
    private final ProviderCall call;
    private final WatchedResponse response;
    private final StringBuilder burst = new StringBuilder();
    private StreamShape shape = StreamShape.PLAIN;
    private @Nullable String lastPiece;
    private boolean hasBegun;

    ModelExchange(Provider provider, ProviderCall call, WatchedResponse response) {
        this.provider = provider;
        this.call = call;
        this.response = response;
    }

    void answerWith(Model model) {
        CURRENT.set(this);
        try {
            finish(model.generate(call.request(), this::text, response.hangUp()));
        } catch (ModelException e) {
            fail(e.failure(), e.detail());
        } finally {
            CURRENT.remove();
        }
    }

    @Override
    public Optional<String> whyReasoningIsOptional() {
        return call.whyReasoningIsOptional();
    }

    @Override
    public void shape(StreamShape shape) {
        this.shape = shape;
        if (shape == StreamShape.SPLIT_BYTES) {
            response.splitWrites();
        }
    }

    @Override
    public void reasoning(String signature) {
        stream(() -> call.reasoning(signature));
    }

    private void text(String piece) {
        streamLastPiece();
        lastPiece = piece;
        if (shape != StreamShape.ONE_BURST) {
            streamLastPiece();
        }
    }

    @Override
    public void halfCall(ToolCall half, String arguments) {
        stream(() -> call.call(half, List.of(arguments)));
    }

    @Override
    public void pause() {
        streamLastPiece();
        flush();
    }

    private void finish(ModelReply reply) {
        if (!call.streams()) {
            response.whole(200, call.whole(reply));
            return;
        }
        for (ToolCall asked : reply.message().toolCalls()) {
            streamLastPiece();
            stream(() -> call.call(asked, shape.pieces(asked.arguments())));
        }
        String piece = lastPiece;
        stream(() -> piece == null ? call.end(reply) : call.end(piece, reply));
        flush();
    }

    private void fail(ModelFailure failure, String message) {
        pause();
        boolean breaksOff = failure == ModelFailure.TRANSPORT && shape.breaksOff(false);
        if (!response.hasBegun() && !breaksOff) {
            if (failure == ModelFailure.EMPTY_RESPONSE) {
                finish(ModelReply.text(""));
            } else {
                response.whole(provider.status(failure), provider.error(failure, message));
            }
        } else if (!call.streams()) {
            // An error's body under the status 200 would pass for an empty reply.
            response.streamJson("{\"id\":");
            response.drop();
        } else {
            stream(() -> failure == ModelFailure.TRANSPORT ? "" : call.fail(failure, message));
            flush();
            if (breaksOff && shape != StreamShape.BROKEN_OFF) {
                response.drop();
            }
        }
    }

    private void streamLastPiece() {
        String piece = lastPiece;
        if (piece != null) {
            lastPiece = null;
            stream(() -> call.text(piece));
        }
    }

    /** Takes a supplier because events are numbered, and those that begin the stream must be made first. */
    private void stream(Supplier<String> events) {
        if (!call.streams()) {
            response.beginIfHeld();
            return;
        }
        if (!hasBegun) {
            hasBegun = true;
            burst.append(call.begin());
        }
        burst.append(shape == StreamShape.LOOSE_FRAMING ? call.keepAlive() : "").append(events.get());
        if (shape != StreamShape.ONE_BURST) {
            flush();
        }
    }

    private void flush() {
        if (hasBegun) {
            response.stream("text/event-stream; charset=utf-8", framed(call.keepAlive()), framed(burst.toString()));
            burst.setLength(0);
        }
    }

    private String framed(String events) {
        return shape == StreamShape.LOOSE_FRAMING ? events.replace("\n", "\r\n") : events;
    }
}
