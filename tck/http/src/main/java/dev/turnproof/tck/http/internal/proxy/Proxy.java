package dev.turnproof.tck.http.internal.proxy;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;

/** Listens on loopback and hands each request, on a connection of its own, to an interceptor. */
public final class Proxy implements AutoCloseable {

    /** Answers one request. Throwing cuts the connection, and the thread is interrupted when the client leaves. */
    @FunctionalInterface
    public interface Interceptor {
        void handle(Passage passage) throws IOException, InterruptedException;
    }

    private static final System.Logger LOG = System.getLogger(Proxy.class.getName());
    private static final int BACKLOG = 256;

    /** Small, so that a client that stalls holds the interceptor up soon. */
    private static final int SEND_BUFFER = 32 << 10;

    private final HttpClient http;
    private final URI server;
    private final Interceptor interceptor;
    private final ServerSocket listener;
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        var thread = new Thread(task, "turnproof-proxy");
        thread.setDaemon(true);
        return thread;
    });

    public Proxy(HttpClient http, URI server, Interceptor interceptor) {
        this.http = http;
        this.server = server;
        this.interceptor = interceptor;
        try {
            listener = new ServerSocket(0, BACKLOG, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        } catch (IOException e) {
            throw new UncheckedIOException("the proxy cannot listen on loopback", e);
        }
        threads.execute(this::accept);
    }

    public URI uri() {
        return URI.create("http://127.0.0.1:" + listener.getLocalPort());
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                clients.add(client);
                threads.execute(() -> serve(client));
            }
        } catch (IOException | RejectedExecutionException e) {
            LOG.log(Level.TRACE, "the proxy has closed", e);
        }
    }

    private void serve(Socket client) {
        try (client) {
            client.setTcpNoDelay(true);
            client.setSendBufferSize(SEND_BUFFER);
            InputStream in = new BufferedInputStream(client.getInputStream());
            var passage = new Passage(
                    new ProxiedRequest(in), http, server, new BufferedOutputStream(client.getOutputStream()));
            Future<?> answering = threads.submit(() -> answer(passage, client));
            try {
                in.transferTo(OutputStream.nullOutputStream());
            } finally {
                answering.cancel(true);
            }
        } catch (IOException | RejectedExecutionException e) {
            LOG.log(Level.TRACE, "a client has left", e);
        } finally {
            clients.remove(client);
        }
    }

    private void answer(Passage passage, Socket client) {
        try (client) {
            interceptor.handle(passage);
            passage.end();
        } catch (IOException | InterruptedException | RuntimeException e) {
            LOG.log(Level.TRACE, "a connection was cut", e);
        } finally {
            passage.dropServerConnections();
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
        for (Socket client : clients) {
            client.close();
        }
    }
}
