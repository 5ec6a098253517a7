package dev.turnproof.engine.simulation;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.host.Approval;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.engine.tool.Extension;
import dev.turnproof.engine.tool.Tool;
import dev.turnproof.engine.tool.ToolContext;
import dev.turnproof.engine.tool.TurnContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.Function;

/** Two real engines on one store, each restarted when it has crashed, with a model and tools that count their calls. */
final class Cluster {
    static final long LEASE = 900;
    static final Scope SCOPE = new Scope("acme");
    static final String SESSION = "s";
    /** What a prompt can start with. The model calls the tools that it names. */
    static final List<String> SCRIPTS = List.of(
            "plain",
            "slow",
            "fail",
            "overflow",
            "work",
            "work work",
            "ask_user",
            "work ask_user ask_user",
            "risky",
            "risky work");

    private record Node(World.Incarnation process, Engine engine) {}

    final Ledger ledger = new Ledger();
    final List<String> executions = new ArrayList<>();
    final List<String> riskyCalls = new ArrayList<>();
    final Store store;
    private final World world;
    private final Faults faults;
    private final Node[] nodes = new Node[2];
    private final Set<String> overflowed = new HashSet<>();

    Cluster(World world, Faults faults, Store store) {
        this.world = world;
        this.faults = faults;
        this.store = store;
    }

    /** Calls one of the two engines. */
    <T> T call(String activity, Function<Engine, T> command) {
        int index = world.random.nextInt(nodes.length);
        if (nodes[index] == null || nodes[index].process().dead) {
            nodes[index] = start(index);
        }
        Node node = nodes[index];
        return world.within(node.process(), activity, () -> command.apply(node.engine()));
    }

    void requireFault(RuntimeException error) {
        if (!faults.injected.contains(Faults.Kind.ERROR)) {
            throw new AssertionError("a storage error that the store never gave", error);
        }
    }

    private Node start(int index) {
        var process = new World.Incarnation();
        Engine engine = Engine.builder(this::generate)
                .store(new FaultyStore(
                        store, faults, process, ledger, world.random.nextBoolean(), world.random.nextBoolean()))
                .scheduler(world.scheduler(process))
                .clock(world.clock())
                // A restarted engine keeps its name, so only the token tells its leases apart.
                .owner("engine-" + index)
                .leaseDuration(Duration.ofMillis(LEASE))
                .pollInterval(Duration.ofMillis(LEASE / 2))
                .cacheBytes(world.random.nextInt(4) == 0 ? 0 : 1 << 20)
                .contextWindow(140)
                .host(Host.NONE.onApproval(request -> Approval.DEFER))
                .tool(Tool.of("work", "", JsonObject.EMPTY, this::work))
                .tool(Tool.of("risky", "", JsonObject.EMPTY, this::risky).requiringApproval())
                .extension(new Extension() {
                    @Override
                    public String systemContext(TurnContext turn) {
                        return turn.turnId();
                    }
                })
                .build();
        return new Node(process, engine);
    }

    private ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
        world.step();
        if (request.purpose() == ModelRequest.Purpose.SUMMARY) {
            return ModelReply.text(world.random.nextInt(6) == 0 ? "" : "gist");
        }
        List<Message> messages = request.messages();
        Checks.requirePaired(messages);
        String turnId = messages.get(0).text();
        Message last = messages.get(messages.size() - 1);
        String script = last.role() == Role.USER ? last.text().split(" #")[0] : "plain";
        if (script.equals("overflow") && overflowed.add(turnId)) {
            throw new ModelException(ModelFailure.CONTEXT_WINDOW, "too long");
        }
        executions.add("model after " + last.role() + " in " + turnId);
        var text = new StringBuilder();
        for (int i = script.equals("slow") ? 8 : 2; i > 0; i--) {
            text.append("word").append(i);
            deltas.accept("word" + i);
            pause(script.equals("slow") && i == 5 ? 3 * LEASE / 2 : 0, cancellation);
        }
        if (script.equals("fail")) {
            throw new ModelException(ModelFailure.TRANSPORT, "cut");
        }
        var calls = new ArrayList<ToolCall>();
        for (String name : script.split(" ")) {
            if (Set.of("work", "risky", "ask_user").contains(name)) {
                calls.add(new ToolCall("id" + calls.size(), name, "{\"question\":\"" + calls.size() + "\"}"));
            }
        }
        return calls.isEmpty() ? ModelReply.text(text.toString()) : ModelReply.calls(text.toString(), calls);
    }

    private String work(String arguments, ToolContext context) {
        world.step();
        executions.add("tool " + arguments + " in " + context.turn().turnId());
        pause(world.random.nextInt(5) == 0 ? LEASE / 2 : 0, context.cancellation());
        return context.saveArtifact("note", "text/plain", new byte[] {1}).name();
    }

    private String risky(String arguments, ToolContext context) {
        riskyCalls.add(context.callId());
        return work(arguments, context);
    }

    private void pause(long millis, Cancellation cancellation) {
        if (millis == 0) {
            world.step();
            return;
        }
        var cancelled = new CountDownLatch(1);
        try (var unused = cancellation.onCancel(cancelled::countDown)) {
            world.await(cancelled, millis);
        }
        cancellation.throwIfCancelled();
    }
}
