package dev.turnproof.bridge.matrix.stock;

import dev.turnproof.bridge.springaisession.SessionRepositoryContract;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.transcript.Key;
import java.nio.file.Path;
import java.util.Locale;
import javax.sql.DataSource;
import org.springframework.ai.session.SessionRepository;
import org.springframework.ai.session.jdbc.JdbcSessionRepository;

/** The JDBC repository of spring-ai-session. */
public final class SpringAiSession {
    private SpringAiSession() {}

    /** An empty database with the schema that the project ships for it. */
    public static String schema(Database database, Path directory) {
        String name = database == Database.MARIADB ? "mysql" : database.name().toLowerCase(Locale.ROOT);
        return database.create(directory, "org/springframework/ai/session/jdbc/schema-" + name + ".sql");
    }

    public static SessionRepository repository(DataSource pool) {
        return JdbcSessionRepository.builder().dataSource(pool).build();
    }

    static final class Jdbc extends OnDatabase.Pooled<SessionRepository> implements SessionRepositoryContract {
        Jdbc() {
            super(SpringAiSession::schema, SpringAiSession::repository);
        }

        @Override
        public Claims claims() {
            return super.claims().with(Capability.CORRUPT);
        }

        @Override
        public void corrupt(Storage storage, Key key) {
            Database.jdbc(storage.property(URL))
                    .update(
                            "UPDATE AI_SESSION_EVENT SET message_data = LEFT(message_data, 9) WHERE session_id = ?",
                            key.id());
        }
    }
}
