package dev.turnproof.server.internal.http;

import static org.eclipse.jetty.http.UriCompliance.Violation.AMBIGUOUS_PATH_ENCODING;
import static org.eclipse.jetty.http.UriCompliance.Violation.AMBIGUOUS_PATH_SEGMENT;
import static org.eclipse.jetty.http.UriCompliance.Violation.AMBIGUOUS_PATH_SEPARATOR;
import static org.eclipse.jetty.http.UriCompliance.Violation.SUSPICIOUS_PATH_CHARACTERS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.Scheduler;

/** Jetty, set up for this API. */
public final class Listener {

    private static final System.Logger LOG = System.getLogger(Listener.class.getName());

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

    public Listener(InetSocketAddress address, Duration idleTimeout, int maxConnections, Router router) {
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

        requests = new GracefulHandler(router);
        jetty.setHandler(requests);
        jetty.setErrorHandler(router::refuse);
    }

    /** @param prepare runs once the address is bound, before the first request */
    public void start(Runnable prepare) {
        try {
            connector.open();
        } catch (IOException e) {
            Throwable reason = e.getCause() == null ? e : e.getCause();
            throw new UncheckedIOException(
                    "cannot listen on " + connector.getHost() + " port " + connector.getPort() + ": " + reason, e);
        }
        prepare.run();
        LifeCycle.start(jetty);
    }

    public int port() {
        return connector.getLocalPort();
    }

    public Scheduler scheduler() {
        return jetty.getScheduler();
    }

    /** Refuses new requests, runs the step, and gives the requests in hand that long to finish. */
    public void stop(Runnable endStreams, Duration grace) {
        CompletableFuture<Boolean> drained = requests.shutdown().thenApply(none -> true);
        endStreams.run();
        if (!drained.completeOnTimeout(false, grace.toMillis(), TimeUnit.MILLISECONDS)
                .join()) {
            LOG.log(Level.WARNING, "stopping with {0} requests unfinished", requests.getCurrentRequestCount());
        }
        LifeCycle.stop(jetty);
    }
}
