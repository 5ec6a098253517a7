package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.Call;
import dev.turnproof.tck.internal.store.call.Key;
import dev.turnproof.tck.internal.store.call.Reply;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.model.Model;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A rule's hold on one scope of the store, through one instance. Every reply is judged against the contract's model.
 * When the rule ends, all that it wrote is read back once more, and then deleted.
 */
public final class Probe {
    private final Player player;
    private final Samples samples;
    private final Set<Port> ports;
    private final Scope scope;
    private final Via via;

    public Probe(Trial trial) {
        this(new Caller(trial));
        Canary.plant(this);
        trial.afterRule(() -> player.readBack(Via.FIRST, false));
        trial.shrinkWith(evidence -> {
            // In a store that leaks across scopes, the rule's own records would stand in for the steps left out.
            player.cleanUp();
            return Shortener.shorten(player.caller(), evidence);
        });
        trial.cleanUp(Failures.of(trial));
        trial.cleanUp(player::cleanUp);
    }

    private Probe(Caller caller) {
        this(new Player(caller), new Samples(), caller.ports(), caller.trial().newScope(), Via.FIRST);
        if (ports.isEmpty()) {
            throw Undecided.notApplicable("the subject has no store port");
        }
    }

    private Probe(Player player, Samples samples, Set<Port> ports, Scope scope, Via via) {
        this.player = player;
        this.samples = samples;
        this.ports = ports;
        this.scope = scope;
        this.via = via;
    }

    public Trial trial() {
        return player.caller().trial();
    }

    public DeclaredLimits limits() {
        return trial().claims().limits();
    }

    public Samples samples() {
        return samples;
    }

    public Model model() {
        return player.model();
    }

    public Scope scope() {
        return scope;
    }

    public boolean has(Port port) {
        return ports.contains(port);
    }

    /** An ordinary id, within the declared limits. */
    public String id(String name) {
        return limits().id(name);
    }

    public Probe via(Via via) {
        return new Probe(player, samples, ports, scope, via);
    }

    public Probe in(Scope other) {
        return new Probe(player, samples, ports, trial().use(other), via);
    }

    public Probe inNewScope() {
        return in(trial().newScope());
    }

    /** Gives each later call of the rule more time, as much data needs. */
    public void allow(Duration extra) {
        player.caller().allow(extra);
    }

    /** Sends a call whose reply must be the model's. */
    public Reply play(Call call) {
        return player.play(via, scope, call);
    }

    /** Sends a call whose reply the rule will judge. */
    public Answer attempt(Call call) {
        return new Answer(player, player.attempt(via, scope, call));
    }

    public void restart() {
        player.restart();
    }

    /** Closes the instance that this probe calls. Its next call opens another. */
    public void close() {
        player.close(via);
    }

    /** Kills the process that this probe calls. */
    public void kill() {
        player.kill(via);
    }

    /** Reads everything that the rule has written, in any scope. */
    public void checkRecords() {
        player.readBack(via, true);
    }

    /** The same, and the lists of all of it. */
    public void checkEverything() {
        checkRecords();
        List<Key> keys = List.copyOf(player.writtenKeys());
        keys.stream()
                .filter(key -> key.port() == Port.SESSIONS)
                .map(Key::scope)
                .distinct()
                .forEach(written -> in(written).checkWalk(CatalogQuery.first(Limits.CATALOG_PAGE)));
        keys.stream()
                .filter(key -> key.port() == Port.ARTIFACTS)
                .forEach(key -> in(key.scope()).play(new ArtifactCall.Listing(key.sessionId())));
    }

    /** Lists page after page, to the end. */
    public void checkWalk(CatalogQuery from) {
        CatalogQuery query = from;
        while (play(new SessionCall.Listing(query)) instanceof Reply.Page listed
                && listed.page().nextCursor() != null) {
            query = query.withCursor(listed.page().nextCursor());
        }
    }

    /** Runs steps that may lie outside the declared limits, and stops at a write that is refused for that. */
    public void unlessDeclined(Runnable steps) {
        try {
            steps.run();
        } catch (Declined e) {
            // That the refusal changed nothing is seen when the rule's writes are read back.
        }
    }

    /** Runs steps that start from nothing, in a scope and with a history of their own. */
    public void afresh(Consumer<Probe> steps) {
        var fresh = new Probe(player.caller());
        try {
            fresh.unlessDeclined(() -> steps.accept(fresh));
            fresh.player.readBack(Via.FIRST, false);
        } finally {
            fresh.player.cleanUp();
        }
    }

    /** Runs steps in a new scope, and leaves that scope out of later checks if they fail, as another rule will say. */
    public void ifItWorks(Consumer<Probe> steps) {
        Probe part = inNewScope();
        Set<Key> before = Set.copyOf(player.writtenKeys());
        try {
            unlessDeclined(() -> steps.accept(part));
        } catch (Violation e) {
            for (Key key : List.copyOf(player.writtenKeys())) {
                if (!before.contains(key)) {
                    abandon(key);
                }
            }
        }
    }

    /** Stops judging a key, and tries to erase it after the rule. */
    void abandon(Key key) {
        player.forget(key);
        trial().cleanUp(() -> player.caller().erase(key));
    }

    /** For records that must not shift the serial numbers of the rule's own. */
    Probe withOwnSamples() {
        return new Probe(player, new Samples(), ports, scope, via);
    }

    Player player() {
        return player;
    }
}
