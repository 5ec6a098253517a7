package dev.turnproof.engine;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.conversation.ModelSettings;
import dev.turnproof.api.id.Ids;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.host.CredentialSource;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.internal.config.Lists;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.config.Settings;
import dev.turnproof.engine.internal.files.StateFolder;
import dev.turnproof.engine.internal.settle.Storage;
import dev.turnproof.engine.internal.work.Workers;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.schedule.Scheduler;
import dev.turnproof.engine.tool.Extension;
import dev.turnproof.engine.tool.Tool;
import dev.turnproof.engine.tool.TurnContext;
import dev.turnproof.file.FileStore;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Configures an {@link Engine}. Everything but the model has a default. */
public final class EngineBuilder {
    private final Model model;
    private final List<Extension> extensions = new ArrayList<>();
    private final Map<String, Tool> tools = new LinkedHashMap<>();
    private String modelName = "default";
    private @Nullable String reasoningEffort;
    private String systemPrompt = "";
    private int contextWindow;
    private int maxSteps = 25;
    private CredentialSource credentials = CredentialSource.NONE;
    private Host host = Host.NONE;
    private Path workspaceRoot = Path.of("");
    private @Nullable Path stateRoot;
    private @Nullable Store store;
    private @Nullable String owner;
    private Clock clock = Clock.systemUTC();
    private Supplier<Scheduler> scheduler = Scheduler::threads;
    private Duration leaseDuration = Duration.ofSeconds(15);
    private Duration pollInterval = Duration.ofSeconds(1);
    private Duration shutdownGrace = Duration.ZERO;
    private long cacheBytes = Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 8);
    private long sessionBytes = Runtime.getRuntime().maxMemory() / 4;

    EngineBuilder(Model model) {
        this.model = model;
    }

    /** The store stays the caller's to close. Without one, the engine keeps a file store under the state root. */
    public EngineBuilder store(Store store) {
        this.store = store;
        return this;
    }

    /** The folder that tools are told to work in. The default is the current one. */
    public EngineBuilder workspaceRoot(Path folder) {
        this.workspaceRoot = folder;
        return this;
    }

    /** Where traces and memory go. The default is {@code .turnproof} in the workspace, or with a store none at all. */
    public EngineBuilder stateRoot(Path folder) {
        this.stateRoot = folder;
        return this;
    }

    /** The provider's name for the model of sessions that name none. */
    public EngineBuilder modelName(String name) {
        this.modelName = name;
        return this;
    }

    public EngineBuilder reasoningEffort(String effort) {
        this.reasoningEffort = effort;
        return this;
    }

    /** In tokens. By default the model is asked. */
    public EngineBuilder contextWindow(int tokens) {
        require(tokens > 0, "the context window must be positive");
        this.contextWindow = tokens;
        return this;
    }

    /** How many replies the model may give in one turn. */
    public EngineBuilder maxSteps(int steps) {
        require(steps > 0, "maxSteps must be positive");
        this.maxSteps = steps;
        return this;
    }

    public EngineBuilder systemPrompt(String text) {
        this.systemPrompt = text;
        return this;
    }

    public EngineBuilder credentials(CredentialSource source) {
        this.credentials = source;
        return this;
    }

    public EngineBuilder tool(Tool tool) {
        require(tools.putIfAbsent(tool.name(), tool) == null, "two tools are named " + tool.name());
        return this;
    }

    public EngineBuilder extension(Extension extension) {
        extensions.add(extension);
        return this;
    }

    /** Serves commands that name no host, queued prompts, and runs taken over from another engine. */
    public EngineBuilder host(Host host) {
        this.host = host;
        return this;
    }

    /** The name on this engine's leases. The default is random. */
    public EngineBuilder owner(String owner) {
        this.owner = Ids.require("owner", owner);
        return this;
    }

    public EngineBuilder clock(Clock clock) {
        this.clock = clock;
        return this;
    }

    /** The engine closes it. */
    public EngineBuilder scheduler(Scheduler scheduler) {
        this.scheduler = () -> scheduler;
        return this;
    }

    /** How long a crashed engine keeps a session busy. The lease is renewed three times in that period. */
    public EngineBuilder leaseDuration(Duration duration) {
        require(duration.toMillis() > 0, "the lease must last a millisecond or more");
        this.leaseDuration = duration;
        return this;
    }

    /** How late a cancel or an event from another engine can arrive when the store gives no hint. */
    public EngineBuilder pollInterval(Duration interval) {
        require(interval.toMillis() > 0, "the poll interval must be a millisecond or more");
        this.pollInterval = interval;
        return this;
    }

    /** How long closing lets running turns finish. */
    public EngineBuilder shutdownGrace(Duration grace) {
        this.shutdownGrace = grace;
        return this;
    }

    /** The heap for decoded sessions. With 0, every turn reads its history from the store. */
    public EngineBuilder cacheBytes(long bytes) {
        require(bytes >= 0, "the cache's size cannot be negative");
        this.cacheBytes = bytes;
        return this;
    }

    /**
     * A session that would take more heap than this, at two bytes a character, refuses new prompts. A turn has the whole
     * session in memory, and a compaction copies it. The default is a quarter of the heap.
     */
    public EngineBuilder sessionBytes(long bytes) {
        require(bytes > 0, "a session's size must be positive");
        this.sessionBytes = bytes;
        return this;
    }

    /** Starts no thread, and reads nothing from a store that was passed in. */
    public Engine build() {
        require(
                store == null || store.ports().containsAll(EnumSet.allOf(Port.class)),
                "the engine needs all three ports; take the missing ones from another store with Store.builder()");
        Path workspace = workspaceRoot.toAbsolutePath();
        Path state =
                stateRoot != null ? stateRoot.toAbsolutePath() : store == null ? workspace.resolve(".turnproof") : null;
        if (state != null) {
            StateFolder.protectAll(state);
        }
        Store used =
                store != null ? store : FileStore.open(requireNonNull(state).resolve("store"));
        var settings = new Settings(
                model,
                new ModelSettings(modelName, reasoningEffort),
                contextWindow,
                maxSteps,
                sessionBytes,
                credentials,
                Lists.join(List.of(new Basics(List.copyOf(tools.values()), systemPrompt)), extensions),
                host,
                workspace,
                state,
                owner == null ? "engine-" + UUID.randomUUID() : owner,
                leaseDuration);
        var pace = new Pace(clock, scheduler.get(), pollInterval, new Cancellation());
        var storage = Storage.on(used, state, pace, cacheBytes);
        return new ReferenceEngine(
                new Parts(settings, pace, storage, new Workers(settings, storage, pace)),
                shutdownGrace,
                store == null ? used : null);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    private record Basics(List<Tool> always, String prompt) implements Extension {
        @Override
        public List<Tool> tools(TurnContext turn) {
            return always;
        }

        @Override
        public String systemContext(TurnContext turn) {
            return prompt;
        }
    }
}
