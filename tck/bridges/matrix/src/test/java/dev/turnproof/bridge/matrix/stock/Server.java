package dev.turnproof.bridge.matrix.stock;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A database server that is installed on this machine. */
public final class Server implements Killable {
    private static final Duration PATIENCE = Duration.ofSeconds(35);

    /** A program with the settings that it runs under. */
    public enum Kind {
        MONGODB("MongoDB", "mongod", "Waiting for connections", "--bind_ip 127.0.0.1 --nounixsocket --dbpath ."),
        MARIADB(
                "MariaDB",
                "mariadbd",
                "ready for connections",
                "--no-defaults --bind-address=127.0.0.1 --skip-grant-tables --socket=socket --user="
                        + System.getProperty("user.name") + " --datadir={}"),
        REDIS("Redis with its defaults", "redis-server", "Ready to accept connections", "--bind 127.0.0.1"),
        SYNCED_REDIS(
                "Redis with `appendfsync always`",
                "redis-server",
                "Ready to accept connections",
                "--bind 127.0.0.1 --appendonly yes --appendfsync always");

        private final String title;
        private final String program;
        private final String readyLine;
        private final String options;

        Kind(String title, String program, String readyLine, String options) {
            this.title = title;
            this.program = program;
            this.readyLine = readyLine;
            this.options = options;
        }

        public boolean isAvailable() {
            return executable().isPresent();
        }

        /** Debian puts MariaDB where a user's PATH does not look. */
        private Optional<String> executable() {
            return Stream.concat(Stream.of(System.getenv("PATH").split(File.pathSeparator)), Stream.of("/usr/sbin"))
                    .map(folder -> new File(folder, program))
                    .filter(File::canExecute)
                    .map(File::getPath)
                    .findFirst();
        }

        public String version() throws IOException {
            try (var lines = new ProcessBuilder(executable().orElseThrow(), "--version")
                    .start()
                    .inputReader()) {
                return title.split(" ", 2)[0] + " " + lines.readLine().replaceFirst(".*?v=?(\\d[\\d.]*).*", "$1");
            }
        }

        @Override
        public String toString() {
            return title;
        }
    }

    private final Kind kind;
    private final Path directory;
    private final int port;
    private Process process;

    public Server(Kind kind, Path directory) throws IOException {
        this.kind = kind;
        this.directory = directory;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            this.port = free.getLocalPort();
        }
        this.process = launch();
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public void start() throws IOException {
        process = launch();
    }

    private Process launch() throws IOException {
        Path log = directory.resolve("server.log");
        var command = new ArrayList<>(List.of(kind.executable().orElseThrow()));
        Stream.of((kind.options + " --port " + port).split(" ", -1))
                .forEach(word -> command.add(word.replace("{}", directory.toString())));
        Process started = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!Files.readString(log).contains(kind.readyLine)) {
            if (!started.isAlive() || System.nanoTime() - deadline > 0) {
                started.destroyForcibly();
                throw new IOException(kind + " did not start:\n" + Files.readString(log));
            }
            LockSupport.parkNanos(20_000_000);
        }
        return started;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
