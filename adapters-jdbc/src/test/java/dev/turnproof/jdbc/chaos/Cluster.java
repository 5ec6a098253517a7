package dev.turnproof.jdbc.chaos;

import static org.awaitility.Awaitility.await;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.jdbc.TestDatabase;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.pipe.ChildJvm;
import dev.turnproof.tck.internal.harness.pipe.Pipe;
import dev.turnproof.tck.internal.harness.pipe.View;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Three engine processes and a PostgreSQL of their own, and the ways to hurt them. */
final class Cluster implements AutoCloseable {
    static final int NODES = 3;
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Path directory;
    private final Storage storage;
    private final ChildJvm childJvm;
    private final Map<Integer, Pipe> nodes = new ConcurrentHashMap<>();
    private EmbeddedPostgres postgres;

    Cluster(Path directory, Duration lease, Duration poll) throws IOException {
        this.directory = directory;
        this.postgres = startPostgres(0);
        String url = postgres.getJdbcUrl("postgres", "postgres") + "&ApplicationName=node";
        this.storage = new Storage(directory, Map.of("url", url, "lease", lease.toString(), "poll", poll.toString()));
        this.childJvm = new ChildJvm(new Child(), new Child(), directory);
        Files.createFile(directory.resolve(Node.JOURNAL));
        for (int node = 0; node < NODES; node++) {
            nodes.put(node, childJvm.start(storage, PATIENCE));
        }
    }

    Json call(int node, String op, JsonObject fields) {
        return nodes.get(Math.floorMod(node, NODES)).call(op, fields);
    }

    List<String> journal() throws IOException {
        return Files.readAllLines(directory.resolve(Node.JOURNAL));
    }

    void killAndRestart(int node) {
        nodes.get(node).kill();
        nodes.put(node, childJvm.start(storage, PATIENCE));
    }

    /** Cuts every connection at a moment when one is inside a statement or transaction, if such a moment comes. */
    void cutConnections() throws SQLException {
        String ofNodes = "FROM pg_stat_activity WHERE application_name = 'node'";
        try (var connection = postgres.getPostgresDatabase().getConnection();
                var statement = connection.createStatement()) {
            statement.execute("DO $$ BEGIN FOR i IN 1..2000 LOOP PERFORM pg_stat_clear_snapshot();"
                    + " EXIT WHEN EXISTS (SELECT " + ofNodes + " AND backend_xid IS NOT NULL); END LOOP;"
                    + " PERFORM pg_terminate_backend(pid) " + ofNodes + "; END $$");
        }
    }

    /** SIGQUIT is how {@code pg_ctl stop -m immediate} stops it: no checkpoint, and recovery at the next start. */
    void crashAndRestartDatabase() throws IOException, InterruptedException {
        Path pidFile = directory.resolve("postgres/postmaster.pid");
        new ProcessBuilder(
                        "sh",
                        "-c",
                        "kill -QUIT "
                                + Long.parseLong(Files.readAllLines(pidFile).get(0)))
                .inheritIO()
                .start()
                .waitFor();
        await().atMost(PATIENCE).until(() -> Files.notExists(pidFile));
        postgres.close();
        postgres = startPostgres(postgres.getPort());
    }

    private EmbeddedPostgres startPostgres(int port) throws IOException {
        return TestDatabase.embeddedPostgres()
                .setDataDirectory(directory.resolve("postgres"))
                .setCleanDataDirectory(false)
                .setPort(port)
                .start();
    }

    @Override
    public void close() throws IOException {
        nodes.values().forEach(Pipe::kill);
        postgres.close();
    }

    /** Lets the kit's child JVM serve a {@link Node}. */
    static final class Child implements Fixture, View<Node> {
        @Override
        public Node open(Fixture fixture, Storage storage) {
            return new Node(storage);
        }

        @Override
        public Json serve(Node node, JsonObject request) {
            return node.serve(request);
        }

        @Override
        public List<String> ports(Node node) {
            return List.of("runtime");
        }

        @Override
        public void close(Node node) {}

        @Override
        public Node connect(Pipe pipe) {
            throw new UnsupportedOperationException("the cluster calls the pipe itself");
        }
    }
}
