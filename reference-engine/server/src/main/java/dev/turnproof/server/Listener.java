package dev.turnproof.server;

import static org.eclipse.jetty.http.UriCompliance.Violation.AMBIGUOUS_PATH_ENCODING;
import static org.eclipse.jetty.http.UriCompliance.Violation.AMBIGUOUS_PATH_SEGMENT;
import static org.eclipse.jetty.http.UriCompliance.Violation.AMBIGUOUS_PATH_SEPARATOR;
import static org.eclipse.jetty.http.UriCompliance.Violation.SUSPICIOUS_PATH_CHARACTERS;

import dev.turnproof.api.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.Scheduler;

/** Jetty, set up for this API. */
final class Listener {

    private static final System.Logger LOG = System.getLogger(EngineServer.class.getName());

    /** An id may hold a slash, a backslash or a percent sign. Routes read the raw path, so none is ambiguous here. */
    private static final UriCompliance ENCODED_IDS = UriCompliance.from(Set.of(
            AMBIGUOUS_PATH_SEPARATOR, AMBIGUOUS_PATH_ENCODING, AMBIGUOUS_PATH_SEGMENT, SUSPICIOUS_PATH_CHARACTERS));

    /** After a restart every reader reconnects at once. */
    private static final int ACCEPT_QUEUE = 4096;

    /** Without a thread of its own for accepting, Jetty closes the listening socket when a burst meets the cap. */
    private static final int ACCEPTORS = 1;

    private final Server jetty;
    private final ServerConnector connector;
    private final GracefulHandler requests;

    Listener(InetSocketAddress address, Duration idleTimeout, int maxConnections, Handler handler) {
        var threads = new QueuedThreadPool(200, 4);
        threads.setName("turnproof-http");
        jetty = new Server(threads);

        var http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setUriCompliance(ENCODED_IDS);
        // Otherwise a token could be replaced by an earlier one on its connection that differs only in letter case.
        http.setHeaderCacheCaseSensitive(true);
        connector = new ServerConnector(jetty, ACCEPTORS, 1, new HttpConnectionFactory(http));
        connector.setHost(address.getHostString());
        connector.setPort(address.getPort());
        connector.setAcceptQueueSize(ACCEPT_QUEUE);
        connector.setIdleTimeout(idleTimeout.toMillis());
        jetty.addConnector(connector);
        jetty.addBean(new NetworkConnectionLimit(maxConnections, connector));

        requests = new GracefulHandler(handler);
        jetty.setHandler(requests);
        jetty.setErrorHandler(Listener::refuse);
    }

    void start() {
        try {
            connector.open();
        } catch (IOException e) {
            Throwable reason = e.getCause() == null ? e : e.getCause();
            throw new UncheckedIOException(
                    "cannot listen on " + connector.getHost() + " port " + connector.getPort() + ": " + reason, e);
        }
        LifeCycle.start(jetty);
    }

    int port() {
        return connector.getLocalPort();
    }

    Scheduler scheduler() {
        return jetty.getScheduler();
    }

    /** Refuses new requests, runs the step, and gives the requests in hand that long to finish. */
    void stop(Runnable endStreams, Duration grace) {
        CompletableFuture<Boolean> drained = requests.shutdown().thenApply(none -> true);
        endStreams.run();
        if (!drained.completeOnTimeout(false, grace.toMillis(), TimeUnit.MILLISECONDS)
                .join()) {
            LOG.log(Level.WARNING, "stopping with {0} requests unfinished", requests.getCurrentRequestCount());
        }
        LifeCycle.stop(jetty);
    }

    /** What Jetty refuses before any route sees it. */
    private static boolean refuse(Request request, Response response, Callback done) {
        int status = response.getStatus();
        Problem problem;
        if (status == HttpStatus.SERVICE_UNAVAILABLE_503) {
            problem = Problem.stopping();
        } else if (status == HttpStatus.INTERNAL_SERVER_ERROR_500) {
            problem = Problem.of(
                    new IllegalStateException((Throwable) request.getAttribute(ErrorHandler.ERROR_EXCEPTION)));
        } else {
            String detail = String.valueOf(request.getAttribute(ErrorHandler.ERROR_MESSAGE));
            problem = new Problem(ProblemCode.INVALID_REQUEST, status, detail, JsonObject.EMPTY);
        }
        response.getHeaders().put(HttpFields.CONNECTION_CLOSE);
        new Exchange(request, response, done, Map.of()).refuse(problem);
        return true;
    }
}
