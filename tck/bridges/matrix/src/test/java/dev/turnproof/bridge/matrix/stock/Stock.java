package dev.turnproof.bridge.matrix.stock;

import dev.turnproof.tck.checkpoint.CheckpointFixture;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.rule.RuleInfo;
import dev.turnproof.tck.runtime.RuntimeFixture;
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
    ADK_MEMORY(Project.ADK, "InMemorySessionService", InMemory.SessionService::new),
    OWN_FILE(Project.TURNPROOF, "FileStore", OwnStores.File::new),
    OWN_H2(Project.TURNPROOF, "JdbcStore", Database.H2, OwnStores.Jdbc::new),
    OWN_POSTGRESQL(Project.TURNPROOF, "JdbcStore", Database.POSTGRESQL, OwnStores.Jdbc::new),
    OWN_MARIADB(Project.TURNPROOF, "JdbcStore", Database.MARIADB, OwnStores.Jdbc::new),
    GRAPH_MEMORY(Project.LANGGRAPH4J, "MemorySaver", StockSavers.LangGraph4jMemory::new),
    GRAPH_FILES(Project.LANGGRAPH4J, "FileSystemSaver", StockSavers.LangGraph4jFiles::new),
    ALIBABA_MEMORY(Project.ALIBABA, "MemorySaver", StockSavers.AlibabaMemory::new),
    ALIBABA_FILES(Project.ALIBABA, "FileSystemSaver", StockSavers.AlibabaFiles::new),
    ALIBABA_POSTGRESQL(Project.ALIBABA, "PostgresSaver", Database.POSTGRESQL, StockSavers.AlibabaPostgres::new),
    CLIENT_BLOCKING(Project.SPRING_AI, "ChatClient, blocking", StockRuntimes.SpringAi::new),
    CLIENT_STREAMING(Project.SPRING_AI, "ChatClient, streaming", StockRuntimes.StreamingSpringAi::new),
    SERVICE_BLOCKING(Project.LANGCHAIN4J, "AiServices, blocking", StockRuntimes.LangChain4j::new),
    SERVICE_STREAMING(Project.LANGCHAIN4J, "AiServices, streaming", StockRuntimes.StreamingLangChain4j::new),
    RUNNER(Project.ADK, "Runner", StockRuntimes.Adk::new),
    EXECUTOR(Project.LANGGRAPH4J, "AgentExecutorEx", StockRuntimes.LangGraph4j::new),
    EXECUTOR_CLEARING(
            Project.LANGGRAPH4J,
            "AgentExecutorEx, with its last answer cleared",
            StockRuntimes.ClearingLangGraph4j::new);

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

    Stock(Project project, String title, Database database, Supplier<OnDatabase> fixture) {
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

    /** The heading under which the page lists it. */
    public String kind() {
        Fixture subject = fixture.get();
        return isRuntime() ? "Runtimes" : subject instanceof CheckpointFixture ? "Checkpoint savers" : "Stores";
    }

    public boolean isRuntime() {
        return fixture.get() instanceof RuntimeFixture;
    }

    /** Runs those of the subject's rules that are wanted. The plain executor has a defect that spoils nearly all, so it gets one. */
    public List<RuleResult> check(Effort effort, Predicate<RuleInfo> wanted) {
        Fixture subject = fixture.get();
        try (Check check = Check.open(subject, Settings.DEFAULT.withEffort(effort))) {
            return RuleInfo.allIn(subject.getClass()).stream()
                    .filter(wanted)
                    .filter(rule -> this != EXECUTOR || rule.id().equals("HIST-112"))
                    .sorted(RuleInfo.RUNNING_ORDER)
                    .flatMap(rule -> check.results(rule).stream())
                    .toList();
        }
    }
}
