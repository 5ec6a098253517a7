package dev.turnproof.client;

import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A client for one scope of one server. It is thread-safe and its calls block. They throw {@link ApiException} for a
 * refusal, and {@link UnreachableException} once retrying has not helped.
 */
public final class EngineClient {

    private final RemoteSessions sessions;
    private final RemoteRuns runs;
    private final RemoteArtifacts artifacts;

    private EngineClient(Transport transport) {
        var cache = new SessionCache();
        sessions = new RemoteSessions(transport, cache);
        runs = new RemoteRuns(transport, cache);
        artifacts = new RemoteArtifacts(transport);
    }

    public static EngineClient connect(URI server, String token) {
        return builder(server, () -> token).build();
    }

    /** @param token asked before each attempt, so it may change */
    public static Builder builder(URI server, Supplier<String> token) {
        return new Builder(server, token);
    }

    public RemoteSessions sessions() {
        return sessions;
    }

    public RemoteRuns runs() {
        return runs;
    }

    public RemoteArtifacts artifacts() {
        return artifacts;
    }

    /** The options of a client. */
    public static final class Builder {
        private final URI server;
        private final Supplier<String> token;
        private @Nullable HttpClient http;
        private Duration silence = Duration.ofSeconds(45);
        private Duration patience = Duration.ofMinutes(2);

        private Builder(URI server, Supplier<String> token) {
            this.server = server;
            this.token = token;
        }

        /** For a proxy, TLS settings, or connections shared with other clients. */
        public Builder httpClient(HttpClient http) {
            this.http = http;
            return this;
        }

        /** How long a silent connection is believed to be alive; by default 45 seconds, or three keep-alives. */
        public Builder idleTimeout(Duration timeout) {
            this.silence = timeout;
            return this;
        }

        /** How long a call keeps trying while nothing gets through; two minutes by default. */
        public Builder patience(Duration patience) {
            this.patience = patience;
            return this;
        }

        public EngineClient build() {
            HttpClient chosen = http != null
                    ? http
                    : HttpClient.newBuilder()
                            .version(HttpClient.Version.HTTP_1_1)
                            .build();
            return new EngineClient(new Transport(chosen, server, token, silence, patience));
        }
    }
}
