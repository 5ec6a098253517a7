package dev.turnproof.jdbc;

import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Numbered records of any size, kept in rows of at most 1 MiB. MariaDB refuses a statement over 16 MiB by default, and
 * its driver may double bytes as it escapes them.
 */
final class Parts {
    static final int BYTES = 1 << 20;

    /** What a row's key and framing may add to a batch. */
    private static final int ROW_OVERHEAD = 1 << 10;

    @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
    private record Part(long record, int index, byte[] data) {}

    /** @param records whole, by ascending number */
    record Found<H>(Optional<H> header, Map<Long, byte[]> records) {}

    private final List<Part> parts = new ArrayList<>();

    /** Cuts a record into parts. An empty one has none. */
    Parts add(long record, byte[] bytes) {
        for (int from = 0; from < bytes.length; from += BYTES) {
            byte[] data = bytes.length <= BYTES
                    ? bytes
                    : Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + BYTES));
            parts.add(new Part(record, from / BYTES, data));
        }
        return this;
    }

    /**
     * Runs a query whose columns are the record's number, the part's, the data, and then facts about the owner of the
     * records, which are null in rows that do not carry them. Being one statement, it sees all of them at one instant.
     */
    static <H> Found<H> read(Sql sql, String query, Sql.Reader<H> header, Object... arguments) throws SQLException {
        var found = new Parts();
        var headers = new ArrayList<H>();
        sql.forEach(query, List.of(arguments), row -> {
            byte[] data = row.getBytes(3);
            if (data != null) {
                found.parts.add(new Part(row.getLong(1), row.getInt(2), data));
            }
            if (row.getObject(4) != null) {
                headers.add(header.read(row));
            }
        });
        return new Found<>(headers.stream().findFirst(), found.records());
    }

    /** Runs the statement for each part, with the key and then the record's number, the part's and the data as its parameters. */
    void insert(Sql sql, String insert, Object... key) throws SQLException {
        var rows = new ArrayList<List<?>>();
        int bytes = 0;
        for (Part part : parts) {
            rows.add(List.of(List.of(key), part.record(), part.index(), part.data()));
            bytes += part.data().length + ROW_OVERHEAD;
            if (bytes >= BYTES) {
                sql.updateEach(insert, rows);
                rows.clear();
                bytes = 0;
            }
        }
        if (!rows.isEmpty()) {
            sql.updateEach(insert, rows);
        }
    }

    /** Sorting here spares the database a sort of megabytes on disk. */
    private Map<Long, byte[]> records() {
        parts.sort(Comparator.comparingLong(Part::record).thenComparingInt(Part::index));
        var records = new LinkedHashMap<Long, byte[]>();
        int from = 0;
        for (int to = 1; to <= parts.size(); to++) {
            if (to == parts.size() || parts.get(to).record() != parts.get(from).record()) {
                records.put(parts.get(from).record(), join(parts.subList(from, to)));
                from = to;
            }
        }
        return records;
    }

    private static byte[] join(List<Part> pieces) {
        if (pieces.size() == 1) {
            return pieces.get(0).data();
        }
        var whole = ByteBuffer.allocate(
                pieces.stream().mapToInt(piece -> piece.data().length).sum());
        pieces.forEach(piece -> whole.put(piece.data()));
        return whole.array();
    }
}
