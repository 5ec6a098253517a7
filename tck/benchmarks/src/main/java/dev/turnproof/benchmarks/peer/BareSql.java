package dev.turnproof.benchmarks.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnproof.api.run.RunRef;
import dev.turnproof.benchmarks.stage.Deltas;
import dev.turnproof.benchmarks.stage.History;
import dev.turnproof.benchmarks.stage.Site;
import dev.turnproof.benchmarks.stage.Texts;
import dev.turnproof.benchmarks.timing.Operation;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** The floor on PostgreSQL: one table with one index, and one prepared statement a call with no check of any kind. */
public final class BareSql implements History.Source {
    public static final String NAME = "Bare SQL";

    private static final String INSERT = "INSERT INTO bare (owner, seq, content) VALUES (?, ?, ?)";

    private final DataSource pool;
    private final AtomicLong owners = new AtomicLong();

    public BareSql(DataSource pool) {
        this.pool = pool;
        new JdbcTemplate(pool)
                .execute("CREATE TABLE bare (owner BIGINT, seq BIGINT, content BYTEA, PRIMARY KEY (owner, seq))");
    }

    /** Both messages of a turn go in one INSERT. */
    @Override
    public History start(int messages) {
        long owner = owners.incrementAndGet();
        var seq = new AtomicLong();
        new JdbcTemplate(pool)
                .batchUpdate(
                        INSERT,
                        IntStream.range(0, messages)
                                .mapToObj(i -> new Object[] {
                                    owner,
                                    seq.incrementAndGet(),
                                    Texts.message(i).getBytes(UTF_8)
                                })
                                .toList());
        return new History() {
            @Override
            public void addTurn(String prompt, String reply) throws SQLException {
                update(
                        INSERT + ", (?, ?, ?)",
                        owner,
                        seq.incrementAndGet(),
                        prompt,
                        owner,
                        seq.incrementAndGet(),
                        reply);
            }

            @Override
            public List<String> read() throws SQLException {
                return select(pool, "SELECT content FROM bare WHERE owner = ?", owner);
            }

            /** The floor does not even pay for order. */
            @Override
            public Operation reading(int expected) throws SQLException {
                List<String> texts = read();
                if (texts.size() != expected || !texts.contains(Texts.message(0))) {
                    throw new IllegalStateException("the floor does not hold the expected history");
                }
                return this::read;
            }
        };
    }

    /** A run that encodes each delta as the store does, and commits it with an INSERT of its own. */
    public Operation streaming() {
        long owner = owners.incrementAndGet();
        var run = new RunRef(UUID.randomUUID().toString(), UUID.randomUUID().toString());
        var seq = new AtomicLong();
        return () -> update(
                INSERT,
                owner,
                seq.incrementAndGet(),
                Deltas.event(run, seq.get()).encode());
    }

    /** The text of a run's events, straight from the store's table. */
    public static List<String> rowsOf(DataSource pool, Deltas log) throws SQLException {
        return select(
                pool,
                "SELECT data FROM turnproof_events WHERE scope = ? AND session_id = ? AND run_id = ? ORDER BY seq, part",
                Site.SCOPE.id(),
                log.key(),
                log.run().runId());
    }

    private int update(String sql, Object... arguments) throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = prepare(connection, sql, arguments)) {
            return statement.executeUpdate();
        }
    }

    private static List<String> select(DataSource pool, String sql, Object... arguments) throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = prepare(connection, sql, arguments);
                ResultSet row = statement.executeQuery()) {
            var texts = new ArrayList<String>();
            while (row.next()) {
                texts.add(new String(row.getBytes(1), UTF_8));
            }
            return texts;
        }
    }

    private static PreparedStatement prepare(Connection connection, String sql, Object... arguments)
            throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < arguments.length; i++) {
            // As bytes, which PostgreSQL neither checks nor converts.
            statement.setObject(i + 1, arguments[i] instanceof String text ? text.getBytes(UTF_8) : arguments[i]);
        }
        return statement;
    }
}
