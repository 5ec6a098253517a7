package dev.turnproof.engine.model.openai;

import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.Credential;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Streams from an OpenAI-compatible endpoint, such as OpenAI's own, Ollama's, vLLM's or llama.cpp's. */
public final class OpenAiModel implements Model {
    private static final System.Logger LOG = System.getLogger(OpenAiModel.class.getName());
    private static final String PATH = "/chat/completions";
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    private final URI endpoint;
    private final HttpClient client;
    private final int contextWindow;
    private final Duration idleTimeout;
    private final int maxRetries;
    private final Duration retryDelay;
    private final AtomicBoolean warnedOfTools = new AtomicBoolean();

    private OpenAiModel(Builder builder) {
        endpoint = builder.endpoint;
        client = builder.client == null ? HttpClient.newHttpClient() : builder.client;
        contextWindow = builder.contextWindow;
        idleTimeout = builder.idleTimeout;
        maxRetries = builder.maxRetries;
        retryDelay = builder.retryDelay;
    }

    /** @param baseUrl such as {@code http://localhost:11434/v1}, with or without {@code /chat/completions} */
    public static Builder at(URI baseUrl) {
        boolean http = "http".equalsIgnoreCase(baseUrl.getScheme()) || "https".equalsIgnoreCase(baseUrl.getScheme());
        if (!http || baseUrl.getHost() == null) {
            throw new IllegalArgumentException("the model's URL must start with http:// or https:// and name a host");
        }
        if (baseUrl.getRawUserInfo() != null) {
            throw new IllegalArgumentException("the model's URL must not hold a user or password; give a credential");
        }
        String path = baseUrl.getRawPath().replaceFirst("/+$", "");
        return new Builder(URI.create(baseUrl.getScheme() + "://" + baseUrl.getRawAuthority()
                + (path.endsWith(PATH) ? path : path + PATH)
                + (baseUrl.getRawQuery() == null ? "" : "?" + baseUrl.getRawQuery())));
    }

    @Override
    public ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
        String key = keyOf(request.credential());
        HttpRequest post = post(request, key);
        for (int retries = 0; ; retries++) {
            cancellation.throwIfCancelled();
            var reply = new ReplyAssembler(request.model(), deltas);
            try (var exchange = new Exchange(client, post, cancellation)) {
                return new ResponseReader(exchange, idleTimeout, reply).read();
            } catch (FailedAttempt failed) {
                Optional<ModelRequest> repaired =
                        Alternation.repair(request, failed).or(() -> afterToolRefusal(request, failed, key));
                if (repaired.isPresent() && !reply.hasStreamed()) {
                    return generate(repaired.get(), deltas, cancellation);
                }
                Duration wait = failed.retryAfter() == null ? backoff(retries) : failed.retryAfter();
                // After the first delta a retry would repeat text that somebody has already seen.
                boolean retry = failed.isTransient() && !reply.hasStreamed() && retries < maxRetries;
                if (!retry || wait.compareTo(LONGEST_WAIT) > 0) {
                    throw new ModelException(failed.failure(), Redaction.forLog(failed.detail(), key));
                }
                cancellation.sleep(wait);
            }
        }
    }

    @Override
    public int contextWindow(String modelName) {
        return contextWindow;
    }

    /** The refusal is not remembered, so a server that is restarted with tools gets them at once. */
    private Optional<ModelRequest> afterToolRefusal(ModelRequest request, FailedAttempt failed, String key) {
        Optional<ModelRequest> repaired = ToolRefusal.repair(request, failed);
        if (repaired.isPresent() && !warnedOfTools.getAndSet(true)) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "The provider refuses tools, so it is asked again without {0}. It said: {1}",
                    repaired.get().tools().isEmpty() ? "them" : "reasoning",
                    Redaction.forLog(failed.detail(), key));
        }
        return repaired;
    }

    /** Checked here because the JDK quotes an illegal header value in its exception. */
    private static String keyOf(@Nullable Credential credential) {
        String key = credential == null ? "" : credential.secret().strip();
        if (!key.chars().allMatch(c -> c > ' ' && c < 0x7F)) {
            throw new ModelException(
                    ModelFailure.AUTHENTICATION, "the credential holds a space or a character outside printable ASCII");
        }
        return key;
    }

    private HttpRequest post(ModelRequest request, String key) {
        var post = HttpRequest.newBuilder(endpoint)
                // With HTTP/2 the JDK asks a plain server for an upgrade, which local model servers do not offer.
                .version(HttpClient.Version.HTTP_1_1)
                .header("Content-Type", "application/json")
                .header("Accept", "text/event-stream, application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(
                        RequestBody.of(request).toBytes()));
        return (key.isEmpty() ? post : post.header("Authorization", "Bearer " + key)).build();
    }

    private Duration backoff(int retries) {
        long ceiling = Math.min(retryDelay.toMillis() << Math.min(retries, 16), LONGEST_WAIT.toMillis());
        return Duration.ofMillis(ThreadLocalRandom.current().nextLong(ceiling / 2, ceiling + 1));
    }

    /** The options of an {@link OpenAiModel}. */
    public static final class Builder {
        private final URI endpoint;
        private @Nullable HttpClient client;
        private int contextWindow = DEFAULT_CONTEXT_WINDOW;
        private Duration idleTimeout = Duration.ofMinutes(2);
        private int maxRetries = 2;
        private Duration retryDelay = Duration.ofMillis(500);

        private Builder(URI endpoint) {
            this.endpoint = endpoint;
        }

        /** In tokens. Set it for Ollama, which drops what does not fit instead of refusing it. */
        public Builder contextWindow(int tokens) {
            require(tokens > 0, "the context window must be at least 1 token");
            contextWindow = tokens;
            return this;
        }

        /**
         * How long the provider may send nothing, before its first byte or between two. It may send nothing but
         * keep-alives for three times as long.
         */
        public Builder idleTimeout(Duration timeout) {
            require(timeout.toMillis() > 0, "the idle timeout must be at least 1 ms");
            idleTimeout = timeout;
            return this;
        }

        public Builder maxRetries(int retries) {
            require(retries >= 0, "the number of retries must be 0 or more");
            maxRetries = retries;
            return this;
        }

        /** The longest wait before the first retry, doubled for each later one. */
        public Builder retryDelay(Duration delay) {
            require(!delay.isNegative(), "the retry delay must not be negative");
            retryDelay = delay;
            return this;
        }

        /** For a proxy or a private certificate authority. */
        public Builder httpClient(HttpClient client) {
            this.client = client;
            return this;
        }

        public OpenAiModel build() {
            return new OpenAiModel(this);
        }

        private static void require(boolean condition, String message) {
            if (!condition) {
                throw new IllegalArgumentException(message);
            }
        }
    }
}
