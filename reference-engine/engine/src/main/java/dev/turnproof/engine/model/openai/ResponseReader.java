package dev.turnproof.engine.model.openai;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.sse.SseEvent;
import dev.turnproof.api.sse.SseLimitException;
import dev.turnproof.api.sse.SseParser;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import java.io.ByteArrayOutputStream;
import java.net.http.HttpResponse.ResponseInfo;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads one response to its end: an error, a stream, or a whole reply from a server that does not stream. */
final class ResponseReader {
    private static final int ERROR_BYTES = 64 << 10;
    /** After the finish reason only the usage, an error or the end marker can follow. */
    private static final Duration TRAILER = Duration.ofSeconds(5);

    /** A provider sends keep-alives while a request waits in its queue, so they earn more patience than silence does. */
    private static final int IDLE_TIMEOUTS_OF_KEEP_ALIVES = 3;

    private final Exchange exchange;
    private final Duration idleTimeout;
    private final ReplyAssembler reply;
    private long progressAt = System.nanoTime();

    ResponseReader(Exchange exchange, Duration idleTimeout, ReplyAssembler reply) {
        this.exchange = exchange;
        this.idleTimeout = idleTimeout;
        this.reply = reply;
    }

    ModelReply read() {
        ResponseInfo head = exchange.head(idleTimeout);
        if (head.statusCode() != 200) {
            throw ProviderError.ofResponse(head, errorBody());
        }
        String type = head.headers().firstValue("Content-Type").orElse("");
        if (type.toLowerCase(Locale.ROOT).startsWith("application/json")) {
            reply.accept(body(Limits.RECORD_BYTES));
        } else {
            readStream();
        }
        return reply.finish();
    }

    private void readStream() {
        var parser = new SseParser(Limits.RECORD_BYTES);
        long finishedAt = 0;
        try {
            for (var chunk = next(); chunk != null; chunk = nextOfStream(finishedAt)) {
                boolean wasFinished = reply.hasFinishReason();
                for (ByteBuffer buffer : chunk) {
                    parser.feed(buffer).forEach(this::accept);
                }
                finishedAt = wasFinished ? finishedAt : System.nanoTime();
            }
        } catch (SseLimitException e) {
            throw FailedAttempt.permanent(ModelFailure.UNKNOWN, String.valueOf(e.getMessage()));
        }
    }

    private void accept(SseEvent event) {
        String data = event.data().strip();
        if (event.type().equals("error")) {
            throw ProviderError.ofFrame(data);
        }
        if (!data.isEmpty() && !data.equals("[DONE]")) {
            long before = reply.size();
            reply.accept(data);
            progressAt = reply.size() > before ? System.nanoTime() : progressAt;
        }
    }

    /** A reply that has its finish reason is whole, however the connection then ends. */
    private @Nullable List<ByteBuffer> nextOfStream(long finishedAt) {
        if (reply.isTooLong()) {
            return null;
        }
        if (!reply.hasFinishReason()) {
            return next();
        }
        Duration left = TRAILER.minusNanos(System.nanoTime() - finishedAt);
        try {
            return left.isNegative() ? null : exchange.next(left.compareTo(idleTimeout) < 0 ? left : idleTimeout);
        } catch (FailedAttempt brokenOff) {
            return null;
        }
    }

    private @Nullable List<ByteBuffer> next() {
        Duration stalled = Duration.ofNanos(System.nanoTime() - progressAt);
        if (stalled.dividedBy(IDLE_TIMEOUTS_OF_KEEP_ALIVES).compareTo(idleTimeout) > 0) {
            throw FailedAttempt.permanent(
                    ModelFailure.TRANSPORT, "the provider sent only keep-alives for " + stalled.toMillis() + " ms");
        }
        return exchange.next(idleTimeout);
    }

    private String errorBody() {
        try {
            return body(ERROR_BYTES);
        } catch (FailedAttempt brokenOff) {
            return brokenOff.detail();
        }
    }

    private String body(int limit) {
        var body = new ByteArrayOutputStream();
        List<ByteBuffer> chunk;
        while (body.size() <= limit && (chunk = next()) != null) {
            for (ByteBuffer buffer : chunk) {
                byte[] bytes = new byte[buffer.remaining()];
                buffer.get(bytes);
                body.writeBytes(bytes);
                progressAt = new String(bytes, StandardCharsets.ISO_8859_1).isBlank() ? progressAt : System.nanoTime();
            }
        }
        return body.toString(StandardCharsets.UTF_8);
    }
}
