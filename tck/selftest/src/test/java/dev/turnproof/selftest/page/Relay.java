package dev.turnproof.selftest.page;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Passes bytes between the browser and a port on loopback, so that a test can cut the line. */
final class Relay implements AutoCloseable {
    private final InetAddress loopback = InetAddress.getLoopbackAddress();
    private final ServerSocket listener;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private volatile int target;
    private volatile boolean down;
    private volatile boolean losingAnswers;

    Relay() {
        try {
            listener = new ServerSocket(0, 50, loopback);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        inBackground(this::acceptAll);
    }

    String origin() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    void pointAt(int port) {
        target = port;
    }

    /** Closes every connection, and each new one until {@link #mend}. */
    synchronized void cut() {
        down = true;
        sockets.forEach(Relay::closeQuietly);
        sockets.clear();
    }

    /** Requests still arrive, but the connection closes in place of each answer. */
    void loseAnswers() {
        losingAnswers = true;
    }

    void mend() {
        down = false;
        losingAnswers = false;
    }

    @Override
    public void close() {
        closeQuietly(listener);
        cut();
    }

    private void acceptAll() {
        try {
            while (true) {
                connect(listener.accept());
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private synchronized void connect(Socket browser) {
        if (down) {
            closeQuietly(browser);
            return;
        }
        try {
            var server = new Socket(loopback, target);
            sockets.addAll(Set.of(browser, server));
            inBackground(() -> copy(browser, server, false));
            inBackground(() -> copy(server, browser, true));
        } catch (IOException serverIsAway) {
            closeQuietly(browser);
        }
    }

    private void copy(Socket from, Socket to, boolean answers) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            var buffer = new byte[16_384];
            for (int read = from.getInputStream().read(buffer);
                    read > 0 && !(answers && losingAnswers);
                    read = from.getInputStream().read(buffer)) {
                to.getOutputStream().write(buffer, 0, read);
            }
        } catch (IOException cut) {
            // Both ends are closed now, which is all that a cut should do.
        }
    }

    private static void inBackground(Runnable work) {
        var thread = new Thread(work, "relay");
        thread.setDaemon(true);
        thread.start();
    }

    private static void closeQuietly(AutoCloseable closeable) {
        try {
            closeable.close();
        } catch (Exception ignored) {
            // It is gone either way.
        }
    }
}
