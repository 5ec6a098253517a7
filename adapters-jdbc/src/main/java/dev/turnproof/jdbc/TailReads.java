package dev.turnproof.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * On PostgreSQL, reads the latest events of many runs in one statement, as a node does that follows another node's runs.
 * It is only a short cut: a read that is far behind, or meets a large event or damage, is left to the ordinary query.
 */
final class TailReads {

    /** It gives no events of a log that has more than 16 to give, and no event above 4 KiB, so the answer stays small. */
    private static final String READ = """
        SELECT a.member - 1, r.last_seq, r.closed, e.seq, e.data
        FROM unnest((SELECT ?::bytea[]), (SELECT ?::bytea[]), (SELECT ?::bytea[]), (SELECT ?::bigint[]), (SELECT ?::bigint[]))
                 WITH ORDINALITY AS a (scope, session_id, run_id, after_seq, last_wanted, member)
             CROSS JOIN LATERAL (SELECT last_seq, closed FROM turnproof_runs r
                                 WHERE (r.scope, r.session_id, r.run_id) = (a.scope, a.session_id, a.run_id)
                                   AND least(r.last_seq, a.last_wanted) - a.after_seq <= 16
                                 LIMIT 1) r
             LEFT JOIN LATERAL (SELECT seq, CASE WHEN octet_length(data) <= 4096 AND part = 0 THEN data ELSE '' END AS data
                                FROM turnproof_events e
                                WHERE (e.scope, e.session_id, e.run_id) = (a.scope, a.session_id, a.run_id)
                                  AND e.seq > a.after_seq AND e.seq <= a.last_wanted
                                OFFSET 0) e ON true""";

    private record Request(SessionKey key, String runId, long afterSeq, long lastWanted) {}

    /** @param events by number, with no bytes for one that is too large */
    private record Found(long lastSeq, boolean closed, TreeMap<Long, byte[]> events) {}

    private final Database database;
    private final SharedCall<Request, Found> reads;

    TailReads(Database database) {
        this.database = database;
        this.reads = new SharedCall<>(Duration.ofSeconds(1), group -> database.statement(sql -> read(sql, group)));
    }

    /** The caller's own thread decodes its events. */
    Optional<EventPage> tryRead(SessionKey key, String runId, long afterSeq, long lastWanted) {
        if (!(database.dialect() instanceof PostgresDialect) || afterSeq == 0) {
            return Optional.empty();
        }
        return reads.submit(new Request(key, runId, afterSeq, lastWanted))
                .filter(found -> found.events().values().stream().allMatch(event -> event.length > 0)
                        && found.events().size() == Math.max(0, Math.min(lastWanted, found.lastSeq()) - afterSeq))
                .map(found -> new EventPage(
                        found.events().values().stream()
                                .map(StoredEvent::decode)
                                .toList(),
                        found.lastSeq(),
                        found.closed()));
    }

    private static Map<Integer, Found> read(Sql sql, List<Request> group) throws SQLException {
        List<?> columns = List.of(
                ids(group, request -> request.key().scope().id()),
                ids(group, request -> request.key().sessionId()),
                ids(group, Request::runId),
                group.stream().mapToLong(Request::afterSeq).toArray(),
                group.stream().mapToLong(Request::lastWanted).toArray());
        var byMember = new HashMap<Integer, Found>();
        sql.forEach(READ, columns, row -> {
            var first = new Found(row.getLong(2), row.getBoolean(3), new TreeMap<>());
            Found found = byMember.computeIfAbsent(row.getInt(1), unused -> first);
            if (row.getObject(4) != null) {
                found.events().put(row.getLong(4), row.getBytes(5));
            }
        });
        return byMember;
    }

    private static byte[][] ids(List<Request> group, Function<Request, String> id) {
        return group.stream().map(request -> id.apply(request).getBytes(UTF_8)).toArray(byte[][]::new);
    }
}
