package dev.turnproof.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One connection, written and read by hand. */
final class RawConnection implements AutoCloseable {

    private static final Pattern LENGTH = Pattern.compile("Content-Length: (\\d+)");

    private final Socket socket;

    RawConnection(Served served) throws IOException {
        socket = new Socket(served.server.uri().getHost(), served.server.uri().getPort());
        socket.setSoTimeout(30_000);
    }

    void write(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    }

    /** Sends a request's head, and returns the head of the answer. */
    String ask(String request, String... headers) throws IOException {
        write(request + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\nHost: here\r\n\r\n");
        var head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            int next = socket.getInputStream().read();
            if (next < 0) {
                throw new EOFException("closed after: " + head);
            }
            head.append((char) next);
        }
        Matcher length = LENGTH.matcher(head);
        socket.getInputStream().skipNBytes(length.find() ? Long.parseLong(length.group(1)) : 0);
        return head.toString();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
