package dev.turnproof.server;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.Engine;
import dev.turnproof.server.internal.http.Commons;
import dev.turnproof.server.internal.http.Listener;
import dev.turnproof.server.internal.http.Origins;
import dev.turnproof.server.internal.http.Route;
import dev.turnproof.server.internal.http.Router;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * Serves an engine's HTTP API, AG-UI, A2A and the demo page. For approvals to reach remote clients, give the engine a default host
 * that defers them.
 */
public final class EngineServer implements AutoCloseable {

    private static final Duration STOP_GRACE = Duration.ofSeconds(5);

    private final Commons commons = new Commons();
    private final EngineCalls calls;
    private final List<Route> routes;
    private final Listener listener;
    private final URI uri;

    private EngineServer(Builder options) {
        var tickets = new Tickets(options.authenticator.ticketSecret().orElseGet(Tokens::random), options.clock);
        calls = new EngineCalls(options.engine, commons.failures());
        var gate = new Gate(options.authenticator, tickets, options.origins);
        var table = new Routes(options.engine, calls, gate, tickets, options.info);
        routes = table.own();
        List<Route> all =
                Stream.concat(routes.stream(), table.protocols().stream()).toList();
        var address = InetSocketAddress.createUnresolved(options.host, options.port);
        var router = new Router(all, StaticFiles::sendPage, options.origins, commons);
        listener = new Listener(address, options.idleTimeout, options.maxConnections, router);
        listener.start(calls::start);
        commons.streams().keepAlive(listener.scheduler(), options.keepAlive);
        String host =
                options.host.contains(":") && !options.host.startsWith("[") ? "[" + options.host + "]" : options.host;
        uri = URI.create("http://" + host + ":" + listener.port());
    }

    public static Builder builder(Engine engine, Authenticator authenticator) {
        return new Builder(engine, authenticator);
    }

    /** Where it listens, such as {@code http://127.0.0.1:8080}. */
    public URI uri() {
        return uri;
    }

    /** How many readers follow a run now. */
    public int openStreams() {
        return commons.streams().count();
    }

    List<Route> routes() {
        return routes;
    }

    /** Finishes the requests in hand and tells readers to reconnect. The engine and its runs go on. */
    @Override
    public void close() {
        try (calls) {
            listener.stop(commons.streams()::endAll, STOP_GRACE);
        }
    }

    /** The options of a server. */
    public static final class Builder {
        private final Engine engine;
        private final Authenticator authenticator;
        private String host = "127.0.0.1";
        private int port;
        private JsonObject info = JsonObject.EMPTY;
        private Duration keepAlive = Duration.ofSeconds(15);
        private Duration idleTimeout = Duration.ofSeconds(60);
        private int maxConnections = 10_000;
        private Origins origins = new Origins(List.of());
        private Clock clock = Clock.systemUTC();

        private Builder(Engine engine, Authenticator authenticator) {
            this.engine = engine;
            this.authenticator = authenticator;
        }

        /** The address to listen on; loopback by default. The server speaks no TLS, so put a proxy before any other. */
        public Builder host(String host) {
            this.host = host;
            return this;
        }

        /** Any free port by default. */
        public Builder port(int port) {
            this.port = port;
            return this;
        }

        /** What {@code /v1/info} tells every caller with a token. The demo page shows the model's name from it. */
        public Builder info(JsonObject info) {
            this.info = info;
            return this;
        }

        /** How often a stream gets a comment line; 15 seconds by default. */
        public Builder keepAlive(Duration interval) {
            this.keepAlive = positive(interval);
            return this;
        }

        /** How long a connection may neither send nor take a byte before it is closed; 60 seconds by default. */
        public Builder idleTimeout(Duration timeout) {
            this.idleTimeout = positive(timeout);
            return this;
        }

        /** With this many open, streams included, a new connection waits for one to close; 10,000 by default. */
        public Builder maxConnections(int connections) {
            if (connections < 1) {
                throw new IllegalArgumentException("expected one connection or more, not " + connections);
            }
            this.maxConnections = connections;
            return this;
        }

        /**
         * The origins whose pages may use the server with a token, such as {@code http://localhost:3000}; none by default.
         *
         * @throws IllegalArgumentException for a wildcard, a path or anything else that is no origin
         */
        public Builder allowOrigins(Collection<String> allowed) {
            this.origins = new Origins(allowed);
            return this;
        }

        /** What tickets expire by. */
        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        /** @throws UncheckedIOException if the address is taken or is not this machine's */
        public EngineServer start() {
            return new EngineServer(this);
        }

        private static Duration positive(Duration duration) {
            if (duration.toMillis() < 1) {
                throw new IllegalArgumentException("expected a millisecond or more, not " + duration);
            }
            return duration;
        }
    }
}
