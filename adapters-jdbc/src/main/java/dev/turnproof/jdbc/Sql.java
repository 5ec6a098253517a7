package dev.turnproof.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Statements on one borrowed connection. A string is bound as its UTF-8 bytes, so no character set or collation ever
 * touches it; a list fills one parameter for each item.
 */
record Sql(Connection connection, Dialect dialect, UnaryOperator<String> tableNames) {
    interface Work<T> {
        T run(Sql sql) throws SQLException;
    }

    interface Change {
        void run(Sql sql) throws SQLException;
    }

    interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    interface Visitor {
        void visit(ResultSet row) throws SQLException;
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(tableNames.apply(sql));
        }
    }

    int update(String sql, Object... arguments) throws SQLException {
        try (PreparedStatement statement = prepare(sql)) {
            bind(statement, 1, List.of(arguments));
            return statement.executeUpdate();
        }
    }

    void updateEach(String sql, List<List<?>> rows) throws SQLException {
        try (PreparedStatement statement = prepare(sql)) {
            for (List<?> row : rows) {
                bind(statement, 1, row);
                statement.addBatch();
            }
            statement.executeBatch();
        }
    }

    void forEach(String sql, List<?> arguments, Visitor visitor) throws SQLException {
        try (PreparedStatement statement = prepare(sql)) {
            bind(statement, 1, arguments);
            try (ResultSet row = statement.executeQuery()) {
                while (row.next()) {
                    visitor.visit(row);
                }
            }
        }
    }

    <T> List<T> query(String sql, Reader<T> reader, Object... arguments) throws SQLException {
        var rows = new ArrayList<T>();
        forEach(sql, List.of(arguments), row -> rows.add(reader.read(row)));
        return rows;
    }

    Optional<Long> number(String sql, Object... arguments) throws SQLException {
        return query(sql, row -> row.getLong(1), arguments).stream().findFirst();
    }

    private PreparedStatement prepare(String sql) throws SQLException {
        return connection.prepareStatement(tableNames.apply(sql));
    }

    private static int bind(PreparedStatement statement, int first, List<?> arguments) throws SQLException {
        int next = first;
        for (Object argument : arguments) {
            if (argument instanceof List<?> list) {
                next = bind(statement, next, list);
            } else if (argument instanceof SessionKey key) {
                next = bind(statement, next, List.of(key.scope().id(), key.sessionId()));
            } else if (argument instanceof String text) {
                statement.setBytes(next++, text.getBytes(UTF_8));
            } else if (argument == null) {
                statement.setNull(next++, Types.VARBINARY);
            } else {
                statement.setObject(next++, argument);
            }
        }
        return next;
    }
}
