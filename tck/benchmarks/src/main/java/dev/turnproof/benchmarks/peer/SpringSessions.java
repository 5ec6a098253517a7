package dev.turnproof.benchmarks.peer;

import dev.turnproof.benchmarks.stage.History;
import dev.turnproof.benchmarks.stage.Site;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import javax.sql.DataSource;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.session.EventFilter;
import org.springframework.ai.session.Session;
import org.springframework.ai.session.SessionEvent;
import org.springframework.ai.session.SessionRepository;
import org.springframework.ai.session.jdbc.JdbcSessionRepository;

/** spring-ai-session-jdbc, with its own schema and defaults. It appends one message a call. */
public final class SpringSessions implements History.Source {
    public static final String NAME = "spring-ai-session-jdbc";

    private final SessionRepository repository;

    public SpringSessions(DataSource pool) {
        Schemas.create(pool, "org/springframework/ai/session/jdbc");
        repository = JdbcSessionRepository.builder().dataSource(pool).build();
    }

    @Override
    public History start(int messages) {
        String id = UUID.randomUUID().toString();
        Function<Message, SessionEvent> event =
                message -> SessionEvent.builder().sessionId(id).message(message).build();
        repository.save(Session.builder().id(id).userId(Site.SCOPE.id()).build());
        repository.compactEvents(
                id,
                List.of(),
                SpringMessages.history(messages).stream().map(event).toList(),
                0);
        return new History() {
            @Override
            public void addTurn(String prompt, String reply) {
                SpringMessages.turn(prompt, reply).stream().map(event).forEach(repository::appendEvent);
            }

            @Override
            public List<String> read() {
                return repository.findEvents(id, EventFilter.active()).stream()
                        .map(found -> SpringMessages.text(found.getMessage()))
                        .toList();
            }
        };
    }
}
