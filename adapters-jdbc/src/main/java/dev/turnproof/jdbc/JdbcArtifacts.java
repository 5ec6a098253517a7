package dev.turnproof.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import java.util.List;
import java.util.Optional;

/** The n-th artifact of a session has its content in record n and its metadata in record -n. */
final class JdbcArtifacts implements ArtifactRepository {
    private static final String WHERE_ARTIFACT = " WHERE a.scope = ? AND a.session_id = ? AND a.artifact_id = ?";
    private static final String METADATA = " FROM turnproof_artifact_parts" + SessionKey.WHERE + " AND record < 0";

    private record Header(long ordinal, long contentBytes) {}

    private final Database database;
    private final Scope scope;

    JdbcArtifacts(Database database, Scope scope) {
        this.database = database;
        this.scope = scope;
    }

    @Override
    public void put(String sessionId, Artifact artifact, byte[] content) {
        Limits.requireSize("artifact", content.length, Limits.ARTIFACT_BYTES);
        var key = new SessionKey(scope, sessionId);
        byte[] metadata = artifact.json().toBytes();
        database.change(sql -> {
            Stripe.of(key).lock(sql);
            if (sql.number("SELECT ordinal FROM turnproof_artifacts a" + WHERE_ARTIFACT, key, artifact.id())
                    .isPresent()) {
                throw new AlreadyExistsException(artifact.id());
            }
            long ordinal = 1
                    + sql.number("SELECT -record" + METADATA + " ORDER BY scope, session_id, record LIMIT 1", key)
                            .orElse(0L);
            sql.update(
                    "INSERT INTO turnproof_artifacts (scope, session_id, artifact_id, ordinal, content_bytes)"
                            + " VALUES (?, ?, ?, ?, ?)",
                    key,
                    artifact.id(),
                    ordinal,
                    content.length);
            new Parts()
                    .add(-ordinal, metadata)
                    .add(ordinal, content)
                    .insert(
                            sql,
                            "INSERT INTO turnproof_artifact_parts (scope, session_id, record, part, data)"
                                    + " VALUES (?, ?, ?, ?, ?)",
                            key);
        });
    }

    @Override
    public Optional<StoredArtifact> read(String sessionId, String artifactId) {
        var artifact = List.of(new SessionKey(scope, sessionId), Ids.require("artifact id", artifactId));
        String record = "SELECT p.record, p.part, p.data, a.ordinal, a.content_bytes FROM turnproof_artifacts a"
                + " LEFT JOIN turnproof_artifact_parts p ON p.scope = a.scope AND p.session_id = a.session_id"
                + " AND p.record = ";
        var rows = database.statement(sql -> Parts.read(
                sql,
                record + "-a.ordinal" + WHERE_ARTIFACT + " UNION ALL " + record + "a.ordinal" + WHERE_ARTIFACT,
                row -> new Header(row.getLong(4), row.getLong(5)),
                artifact,
                artifact));
        return rows.header().map(header -> {
            byte[] metadata = rows.records().get(-header.ordinal());
            byte[] content = rows.records().getOrDefault(header.ordinal(), new byte[0]);
            if (metadata == null || content.length != header.contentBytes()) {
                throw new CorruptRecordException("artifact \"" + artifactId + "\" has lost or gained rows");
            }
            return new StoredArtifact(decode(metadata), content);
        });
    }

    @Override
    public List<Artifact> list(String sessionId) {
        var key = new SessionKey(scope, sessionId);
        var rows = database.statement(
                sql -> Parts.read(sql, "SELECT -record, part, data, NULL" + METADATA, row -> true, key));
        return rows.records().values().stream().map(JdbcArtifacts::decode).toList();
    }

    @Override
    public void purge(String sessionId) {
        var key = new SessionKey(scope, sessionId);
        database.change(sql -> {
            Stripe.of(key).lock(sql);
            sql.update("DELETE FROM turnproof_artifacts" + SessionKey.WHERE, key);
            sql.update("DELETE FROM turnproof_artifact_parts" + SessionKey.WHERE, key);
        });
    }

    private static Artifact decode(byte[] metadata) {
        return Artifact.decode(new String(metadata, UTF_8));
    }
}
