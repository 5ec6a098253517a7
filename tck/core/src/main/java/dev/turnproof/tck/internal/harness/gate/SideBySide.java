package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.check.Together;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The checks of one fixture, each on a storage of its own. While rules are asked for in the expected order, the checks
 * work ahead through them. A caller that skips one, as JUnit does under a filter, gets the rest one at a time.
 */
final class SideBySide implements AutoCloseable {
    /** @param stopped why no further rule can run, if that is so */
    record Ran(List<RuleResult> results, Optional<String> stopped) {
        static Ran on(Check check, RuleInfo rule) {
            return new Ran(check.results(rule), check.stopped());
        }
    }

    /** What the rules with the largest records need. */
    private static final long HEAP_FOR_EACH = 1L << 30;

    /** One rule may be all that is wanted, but two in a row seldom are. */
    private static final int ASKED_BEFORE_WORKING_AHEAD = 2;

    private final Fixture fixture;
    private final Settings settings;
    private final Supplier<List<RuleInfo>> order;
    private final List<Check> checks = new ArrayList<>();
    private final Queue<RuleInfo> expected = new ArrayDeque<>();
    private final Queue<Consumer<Check>> waiting = new ConcurrentLinkedQueue<>();
    private final Map<RuleInfo, CompletableFuture<Ran>> ahead = new HashMap<>();
    private final List<CompletableFuture<Void>> workers = new ArrayList<>();
    private int asked;

    /**
     * @param order the rules to expect, which are known only once the first is asked for
     * @throws CannotRunException if the fixture cannot provision its storage
     */
    SideBySide(Fixture fixture, Settings settings, Supplier<List<RuleInfo>> order) {
        this.fixture = fixture;
        this.settings = settings;
        this.order = order;
        checks.add(Check.open(fixture, settings));
    }

    Claims claims() {
        return checks.get(0).claims();
    }

    List<String> notes() {
        return fixture.notes().stream().map(checks.get(0)::printable).toList();
    }

    /** Whether the subject promises durability of data that the kit has not seen, with a backend that it cannot kill. */
    boolean sparesBackend() {
        return claims().has(Capability.DURABLE)
                && !claims().has(Capability.BACKEND_RESTART)
                && checks.stream().noneMatch(Check::writesIntoDirectory);
    }

    /** @throws CannotRunException if the fixture cannot provision a further storage */
    Ran run(RuleInfo rule) {
        if (asked++ == 0) {
            expected.addAll(order.get());
        }
        if (!rule.equals(expected.peek())) {
            stopWorkingAhead();
        } else if (asked == ASKED_BEFORE_WORKING_AHEAD) {
            workAhead();
        }
        expected.poll();
        CompletableFuture<Ran> begun = ahead.remove(rule);
        if (begun != null) {
            return begun.join();
        }
        return rule.phase() == Phase.LAST ? runOnEach(rule) : Ran.on(checks.get(0), rule);
    }

    private void workAhead() {
        List<RuleInfo> rules =
                expected.stream().filter(rule -> rule.phase() != Phase.LAST).toList();
        long fitting = Runtime.getRuntime().maxMemory() / HEAP_FOR_EACH;
        long storages = Math.min(fixture.storagesAtOnce(), Math.min(fitting, rules.size()));
        // Storages may share a backend, whose kill would break the rules on the others.
        if (storages < 2 || claims().has(Capability.BACKEND_RESTART)) {
            return;
        }
        while (checks.size() < storages) {
            checks.add(Check.open(fixture, settings));
        }
        for (RuleInfo rule : rules) {
            var ran = new CompletableFuture<Ran>();
            ahead.put(rule, ran);
            waiting.add(check -> {
                var unused = ran.completeAsync(() -> Ran.on(check, rule), Runnable::run);
            });
        }
        checks.forEach(check -> workers.add(Together.start(() -> work(check))));
    }

    private void work(Check check) {
        for (Consumer<Check> next = waiting.poll(); next != null; next = waiting.poll()) {
            next.accept(check);
        }
    }

    private void stopWorkingAhead() {
        expected.clear();
        waiting.clear();
        workers.forEach(CompletableFuture::join);
        ahead.values().removeIf(ran -> !ran.isDone());
    }

    /** The last rules look for what the earlier ones did to a storage. */
    private Ran runOnEach(RuleInfo rule) {
        var all = new Ran[checks.size()];
        Together.run(all.length, index -> all[index] = Ran.on(checks.get(index), rule));
        return Arrays.stream(all)
                .filter(ran -> RuleResult.weightiest(ran.results()).status() != Status.PASSED)
                .findFirst()
                .orElse(all[0]);
    }

    @Override
    public void close() {
        stopWorkingAhead();
        Together.run(checks.size(), index -> checks.get(index).close());
    }
}
