package dev.turnproof.bridge.matrix.finding;

import static dev.turnproof.bridge.matrix.finding.TwoThreads.eventually;
import static dev.turnproof.bridge.matrix.finding.TwoThreads.race;
import static dev.turnproof.bridge.matrix.stock.Stock.SESSION_H2;
import static dev.turnproof.bridge.matrix.stock.Stock.SESSION_MARIADB;
import static dev.turnproof.bridge.matrix.stock.Stock.SESSION_MEMORY;
import static dev.turnproof.bridge.matrix.stock.Stock.SESSION_POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.bridge.matrix.stock.Database;
import dev.turnproof.bridge.matrix.stock.SpringAiSession;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import javax.sql.DataSource;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.session.CreateSessionRequest;
import org.springframework.ai.session.DefaultSessionService;
import org.springframework.ai.session.EventFilter;
import org.springframework.ai.session.InMemorySessionRepository;
import org.springframework.ai.session.Session;
import org.springframework.ai.session.SessionEvent;
import org.springframework.ai.session.SessionRepository;
import org.springframework.jdbc.core.JdbcTemplate;

/** What the kit reports of spring-ai-session, shown without the kit. */
public class SpringAiSessionFindingsTest extends WithDatabases {
    @Finding(
            title = "An event appended during a compaction can land before the summary",
            note =
                    "`appendEvent` inserts its row before it raises the version. A compaction in between passes its version check and inserts its events after that row, so the newest message comes first.",
            promise =
                    "`SessionRepository.compactEvents`: \"Atomically applies a compaction result to the session's event log using an optimistic compare-and-swap.\"",
            rules = "REV-326",
            on = {SESSION_POSTGRESQL, SESSION_H2, SESSION_MARIADB})
    void appendLandsBeforeTheSummary() {
        var repository = on(Database.POSTGRESQL);

        assertThat(eventually(id -> {
                    start(repository, id);
                    race(
                            () -> repository.compactEvents(id, List.of(), List.of(event(id, "summary")), 0),
                            () -> repository.appendEvent(event(id, "newest")));
                    return texts(repository, id).equals(List.of("newest", "summary"));
                }))
                .isTrue();
    }

    @Finding(
            title = "Two simultaneous appends to one session deadlock on MariaDB",
            note =
                    "Each insert takes a shared lock on the session's row through the foreign key, and each then needs that row alone to raise the version. The append that loses gets the database's error, and is rolled back.",
            promise = "`SessionRepository`: \"Implementations must be thread-safe.\"",
            rules = "REV-325",
            on = SESSION_MARIADB)
    void appendsDeadlock() {
        var repository = on(Database.MARIADB);

        assertThat(eventually(id -> {
                    start(repository, id);
                    return race(
                                    () -> repository.appendEvent(event(id, "a")),
                                    () -> repository.appendEvent(event(id, "b")))
                            .contains("Deadlock");
                }))
                .isTrue();
    }

    @Finding(
            title = "An append that overlaps a delete can leave its event behind on H2",
            note =
                    "The repository leaves this to the foreign key, which H2 lets an overlapping insert pass. The event stays readable, and a later session of that id inherits it.",
            restsOn =
                    "The cause is in H2, which does not enforce the schema's foreign key here. It was not seen on PostgreSQL or MariaDB.",
            rules = "REV-324",
            on = SESSION_H2)
    void appendOutlivesDelete() {
        var repository = on(Database.H2);

        assertThat(eventually(id -> {
                    start(repository, id);
                    race(() -> repository.delete(id), () -> repository.appendEvent(event(id, "orphan")));
                    return repository.findById(id) == null
                            && !texts(repository, id).isEmpty();
                }))
                .isTrue();
    }

    @Finding(
            title = "Event times shift with the JVM's time zone",
            note = "An `Instant` is written to a column without a zone, as local time.",
            restsOn =
                    "The kit expects a time to come back as it was written. The Javadoc says nothing of time zones, and the order of events is not affected.",
            rules = "DUR-305",
            on = {SESSION_POSTGRESQL, SESSION_H2, SESSION_MARIADB})
    void timesShift() {
        var repository = start(on(Database.POSTGRESQL), "id");
        TimeZone original = TimeZone.getDefault();
        try {
            TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
            repository.appendEvent(SessionEvent.builder()
                    .sessionId("id")
                    .message(new UserMessage("a"))
                    .timestamp(Instant.EPOCH)
                    .build());
            TimeZone.setDefault(TimeZone.getTimeZone("GMT-07:00"));

            assertThat(events(repository, "id").get(0).getTimestamp())
                    .isEqualTo(Instant.EPOCH.plus(Duration.ofHours(7)));
        } finally {
            TimeZone.setDefault(original);
        }
    }

    @Finding(
            title = "Session and user ids that differ in case, trailing spaces or accents are the same on MariaDB",
            note =
                    "The shipped MySQL schema names no collation, so the columns get the database's, here `utf8mb4_general_ci`. One user's list then shows another's sessions.",
            restsOn = Finding.DISTINCT_IDS,
            rules = {"SCOPE-324", "SCOPE-302", "SCOPE-303", "SCOPE-304"},
            on = SESSION_MARIADB)
    void idsIgnoreCase() {
        var repository = start(on(Database.MARIADB), "id");

        assertThat(repository.findByUserId("ALICE ")).hasSize(1);
        assertThat(repository.findById("ID")).isNotNull();
    }

    @Finding(
            title = "Creating a session with an id that is taken hands its history to the new user",
            note =
                    "`SessionService.create` calls `save`, which changes the owner and keeps the events. It matters where a client can choose the id.",
            documented =
                    "The Javadoc of `save` says that it creates or updates and keeps the event log. It does not mention a change of user.",
            rules = "SCOPE-322",
            on = {SESSION_MEMORY, SESSION_H2, SESSION_POSTGRESQL, SESSION_MARIADB})
    void createTakesOver() {
        var repository = start(on(Database.H2), "id");
        repository.appendEvent(event("id", "secret"));

        DefaultSessionService.builder()
                .sessionRepository(repository)
                .build()
                .create(CreateSessionRequest.builder().id("id").userId("bob").build());

        assertThat(repository.findById("id").userId()).isEqualTo("bob");
        assertThat(texts(repository, "id")).containsExactly("secret");
    }

    @Finding(
            title = "A compaction that began before a delete can overwrite the new session of that id",
            note = "The version starts again, so the old one can match.",
            documented = "The Javadoc of `getEventVersion` says that a session with no events has version 0.",
            rules = "REV-308",
            on = {SESSION_MEMORY, SESSION_H2, SESSION_POSTGRESQL, SESSION_MARIADB})
    void versionRestarts() {
        var repository = start(InMemorySessionRepository.builder().build(), "id");
        repository.appendEvent(event("id", "deleted"));
        long version = repository.getEventVersion("id");
        repository.delete("id");
        start(repository, "id").appendEvent(event("id", "new"));

        assertThat(repository.compactEvents("id", List.of(), List.of(event("id", "deleted")), version))
                .isTrue();
    }

    @Finding(
            title = "A repeated append doubles the event in memory and throws on JDBC",
            note = "A caller that does not know whether an append arrived cannot simply send it again.",
            rules = "HIST-310",
            on = {SESSION_MEMORY, SESSION_H2, SESSION_POSTGRESQL, SESSION_MARIADB})
    void retryDoublesOrThrows() {
        var memory = start(InMemorySessionRepository.builder().build(), "id");
        var jdbc = start(on(Database.H2), "id");
        SessionEvent event = event("id", "a");
        List.of(memory, memory, jdbc).forEach(repository -> repository.appendEvent(event));

        assertThat(texts(memory, "id")).containsExactly("a", "a");
        assertThatThrownBy(() -> jdbc.appendEvent(event)).hasMessageContaining("primary key");
    }

    @Finding(
            title = "Event ids collide across sessions",
            note =
                    "The event id alone is the primary key. Ids that the builder generates are UUIDs and do not collide.",
            rules = "SCOPE-310",
            on = {SESSION_H2, SESSION_POSTGRESQL, SESSION_MARIADB})
    void eventIdsAreGlobal() {
        var repository = start(start(on(Database.H2), "one"), "two");
        var event = SessionEvent.builder().id("m1").message(new UserMessage("a"));
        repository.appendEvent(event.sessionId("one").build());

        assertThatThrownBy(() -> repository.appendEvent(event.sessionId("two").build()))
                .hasMessageContaining("primary key");
    }

    @Finding(
            title = "Message metadata is not saved",
            note = "The event's own metadata has a column, and that of the message in it has none.",
            rules = "HIST-345",
            on = {SESSION_H2, SESSION_POSTGRESQL, SESSION_MARIADB})
    void metadataIsDropped() {
        var repository = start(on(Database.H2), "id");

        repository.appendEvent(event(
                "id",
                UserMessage.builder()
                        .text("a")
                        .metadata(Map.of("signature", "s"))
                        .build()));

        assertThat(events(repository, "id").get(0).getMessage().getMetadata()).doesNotContainKey("signature");
    }

    @Finding(
            title = "Damaged tool calls are read as none",
            note =
                    "The parse error is logged as a warning, and the caller gets a message without its calls or results.",
            rules = "DUR-308",
            on = {SESSION_H2, SESSION_POSTGRESQL, SESSION_MARIADB})
    void damageIsHidden() {
        DataSource pool = pool(Database.H2, SpringAiSession::schema);
        var repository = start(SpringAiSession.repository(pool), "id");
        var call = new AssistantMessage.ToolCall("c1", "function", "search", "{}");
        repository.appendEvent(
                event("id", AssistantMessage.builder().toolCalls(List.of(call)).build()));

        new JdbcTemplate(pool).update("UPDATE AI_SESSION_EVENT SET message_data = '[{'");

        assertThat(events(repository, "id").get(0).hasToolCalls()).isFalse();
    }

    @Finding(
            title = "Text with U+0000 is refused on PostgreSQL, and half a surrogate pair is replaced",
            note = "Both come from the database and its driver, as for Spring AI's repository.",
            rules = {"HIST-360", "HIST-361"},
            on = {SESSION_POSTGRESQL, SESSION_MARIADB})
    void textColumnHasLimits() {
        var repository = start(on(Database.POSTGRESQL), "id");

        repository.appendEvent(event("id", "\ud83d"));

        assertThat(texts(repository, "id")).containsExactly("?");
        assertThatThrownBy(() -> repository.appendEvent(event("id", "a\0b"))).hasMessageContaining("0x00");
    }

    @Finding(
            title = "Images and other media are not saved with an event",
            note = "The table has no column for them.",
            restsOn = "The kit expects a message to come back as it was written.",
            rules = "HIST-347",
            on = {SESSION_H2, SESSION_POSTGRESQL, SESSION_MARIADB})
    void mediaAreDropped() {
        var repository = start(on(Database.H2), "id");

        repository.appendEvent(event("id", SpringAiFindingsTest.withPicture()));

        assertThat(((UserMessage) events(repository, "id").get(0).getMessage()).getMedia())
                .isEmpty();
    }

    private SessionRepository on(Database database) {
        return SpringAiSession.repository(pool(database, SpringAiSession::schema));
    }

    private static SessionRepository start(SessionRepository repository, String id) {
        repository.save(Session.builder().id(id).userId("alice").build());
        return repository;
    }

    private static SessionEvent event(String id, String text) {
        return event(id, new UserMessage(text));
    }

    private static SessionEvent event(String id, Message message) {
        return SessionEvent.builder().sessionId(id).message(message).build();
    }

    private static List<SessionEvent> events(SessionRepository repository, String id) {
        return repository.findEvents(id, EventFilter.active());
    }

    private static List<String> texts(SessionRepository repository, String id) {
        return events(repository, id).stream()
                .map(event -> event.getMessage().getText())
                .toList();
    }
}
