package dev.turnproof.bridge.matrix.stock;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Every subject of the matrix. */
public enum Stock {
    SPRING_MEMORY(Project.SPRING_AI, "InMemoryChatMemoryRepository", InMemory.Repository::new),
    SPRING_H2(Project.SPRING_AI, "JdbcChatMemoryRepository", Database.H2, SpringAi.Jdbc::new),
    SPRING_POSTGRESQL(Project.SPRING_AI, "JdbcChatMemoryRepository", Database.POSTGRESQL, SpringAi.Jdbc::new),
    SPRING_MARIADB(Project.SPRING_AI, "JdbcChatMemoryRepository", Database.MARIADB, SpringAi.Jdbc::new),
    SPRING_MONGODB(Project.SPRING_AI, "MongoChatMemoryRepository", Server.Kind.MONGODB, OnServer.Mongo::new),
    WINDOW_MEMORY(Project.SPRING_AI, "MessageWindowChatMemory in memory", InMemory.Window::new),
    WINDOW_POSTGRESQL(Project.SPRING_AI, "MessageWindowChatMemory", Database.POSTGRESQL, SpringAi.WindowOnJdbc::new),
    SESSION_MEMORY(Project.SPRING_AI_SESSION, "InMemorySessionRepository", InMemory.Sessions::new),
    SESSION_H2(Project.SPRING_AI_SESSION, "JdbcSessionRepository", Database.H2, SpringAiSession.Jdbc::new),
    SESSION_POSTGRESQL(
            Project.SPRING_AI_SESSION, "JdbcSessionRepository", Database.POSTGRESQL, SpringAiSession.Jdbc::new),
    SESSION_MARIADB(Project.SPRING_AI_SESSION, "JdbcSessionRepository", Database.MARIADB, SpringAiSession.Jdbc::new),
    LANGCHAIN4J_MEMORY(Project.LANGCHAIN4J, "InMemoryChatMemoryStore", InMemory.MemoryStore::new),
    LANGCHAIN4J_REDIS(Project.LANGCHAIN4J, "RedisChatMemoryStore", Server.Kind.REDIS, OnServer.Redis::new),
    LANGCHAIN4J_SYNCED_REDIS(
            Project.LANGCHAIN4J, "RedisChatMemoryStore", Server.Kind.SYNCED_REDIS, OnServer.Redis::new),
    SERVICE_BLOCKING(Project.LANGCHAIN4J, "AiServices, blocking", () -> new InMemory.AiService(false)),
    SERVICE_STREAMING(Project.LANGCHAIN4J, "AiServices, streaming", () -> new InMemory.AiService(true)),
    ADK_MEMORY(Project.ADK, "InMemorySessionService", InMemory.SessionService::new),
    OWN_FILE(Project.TURNPROOF, "FileStore", OwnStores.File::new),
    OWN_H2(Project.TURNPROOF, "JdbcStore", Database.H2, OwnStores.Jdbc::new),
    OWN_POSTGRESQL(Project.TURNPROOF, "JdbcStore", Database.POSTGRESQL, OwnStores.Jdbc::new),
    OWN_MARIADB(Project.TURNPROOF, "JdbcStore", Database.MARIADB, OwnStores.Jdbc::new);

    private final Project project;
    private final String title;
    private final boolean available;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a constructor.
    private final Supplier<Fixture> fixture;

    Stock(Project project, String title, Supplier<Fixture> fixture) {
        this.project = project;
        this.title = title;
        this.available = true;
        this.fixture = fixture;
    }

    Stock(Project project, String title, Database database, Supplier<OnDatabase<?>> fixture) {
        this.project = project;
        this.title = title + " on " + database;
        this.available = database.isAvailable();
        this.fixture = () -> fixture.get().on(database);
    }

    Stock(Project project, String title, Server.Kind server, Supplier<OnServer<?>> fixture) {
        this.project = project;
        this.title = title + " on " + server;
        this.available = server.isAvailable();
        this.fixture = () -> fixture.get().on(server);
    }

    public Project project() {
        return project;
    }

    public String title() {
        return title;
    }

    public boolean isAvailable() {
        return available;
    }

    /** Runs those of the subject's rules that are wanted. */
    public List<RuleResult> check(Effort effort, Predicate<RuleInfo> wanted) {
        Fixture subject = fixture.get();
        try (Check check = Check.open(subject, Settings.DEFAULT.withEffort(effort))) {
            return RuleInfo.allIn(subject.getClass()).stream()
                    .filter(wanted)
                    .sorted(RuleInfo.RUNNING_ORDER)
                    .map(check::run)
                    .toList();
        }
    }
}
