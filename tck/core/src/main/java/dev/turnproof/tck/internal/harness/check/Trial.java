package dev.turnproof.tck.internal.harness.check;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.rule.RuleInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** One run of one rule. Probes are built from it, and may use it from any thread. */
public final class Trial {
    /** In what a passed rule says, this comes before what it left out. */
    public static final String NOT_TRIED = "; not tried: ";

    private final Subject subject;
    private final RuleInfo rule;
    private final Random random;
    private final Watchdog watchdog;
    private final List<Step> steps = Collections.synchronizedList(new ArrayList<>());
    private final List<Runnable> finalChecks = new CopyOnWriteArrayList<>();
    private final Deque<AutoCloseable> cleanUps = new ConcurrentLinkedDeque<>();
    private final Set<Object> announced = ConcurrentHashMap.newKeySet();
    private volatile Supplier<List<Step>> history = () -> List.copyOf(steps);
    private volatile UnaryOperator<Evidence> shrinker = UnaryOperator.identity();
    private volatile Supplier<String> hangDetail = () -> "";
    private final Map<String, String> tried = Collections.synchronizedMap(new LinkedHashMap<>());
    private volatile Optional<Investigator> investigator = Optional.empty();

    Trial(Subject subject, RuleInfo rule) {
        this.subject = subject;
        this.rule = rule;
        this.random =
                new Random(subject.settings().seed() * 1_000_003 + rule.id().hashCode());
        this.watchdog = new Watchdog(subject.settings().timeout());
    }

    public Subject subject() {
        return subject;
    }

    public RuleInfo rule() {
        return rule;
    }

    public Claims claims() {
        return subject.claims();
    }

    public Effort effort() {
        return subject.settings().effort();
    }

    /** How long to wait for something that should happen. */
    public Duration timeout() {
        return subject.settings().timeout();
    }

    /** Depends only on the seed and the rule, so a rule repeats alone as it ran among the others. */
    public Random random() {
        return random;
    }

    /** Ends the rule as not applicable unless the subject claims all of these. */
    public void require(Capability... needed) {
        for (Capability capability : needed) {
            if (!claims().has(capability)) {
                throw Undecided.notApplicable("the subject does not claim " + capability);
            }
        }
    }

    /** Makes a call to the subject. If it takes longer than the timeout, the rule is broken and abandoned. */
    public <T> T watch(Supplier<String> what, Supplier<T> call) {
        return watch(what, Duration.ZERO, call);
    }

    /** @param extra time beyond the timeout, for a large call */
    public <T> T watch(Supplier<String> what, Duration extra, Supplier<T> call) {
        return watchdog.watch(what, extra, call);
    }

    /** A scope that nobody has used, within the declared limits and ready for use. */
    public Scope newScope() {
        return use(new Scope(claims().limits().id(subject.uniqueName())));
    }

    /** Runs the fixture's hook for a scope made from {@link Subject#uniqueName()}, and its other hook after the rule. */
    public Scope use(Scope scope) {
        if (announced.add(scope)) {
            hook("createScope", () -> subject.fixture().createScope(subject.storage(), scope));
            // Last, so that what was written in the scope is deleted first.
            cleanUps.addLast(() -> subject.fixture().dropScope(subject.storage(), scope));
        }
        return scope;
    }

    /** The same for a scope that outlives the rule, on storage that is thrown away. */
    public Scope useForGood(Scope scope) {
        if (announced.add(scope)) {
            hook("createScope", () -> subject.fixture().createScope(subject.storage(), scope));
        }
        return scope;
    }

    /** Takes over such a scope from an earlier rule, and drops it after this one. */
    public Scope adopt(Scope scope) {
        announced.add(scope);
        cleanUps.addLast(() -> subject.fixture().dropScope(subject.storage(), scope));
        return scope;
    }

    /** Runs the fixture's hook, once, before a write under this session id or key. */
    public void announce(Scope scope, String sessionId) {
        synchronized (announced) {
            if (claims().limits().admitsId(sessionId) && announced.add(List.of(scope, sessionId))) {
                hook("announceSession", () -> subject.fixture().announceSession(subject.storage(), scope, sessionId));
            }
        }
    }

    private static void hook(String name, AutoCloseable hook) {
        try {
            hook.close();
        } catch (Exception e) {
            throw Undecided.inconclusive("The fixture's " + name + " failed: " + Show.error(e));
        }
    }

    /** Adds to the history that a failure shows, unless it brings its own. */
    public void step(Step step) {
        watchdog.progress();
        steps.add(step);
    }

    /** For a probe that keeps its own history and words it only on a failure. It may be asked from another thread. */
    public void historyFrom(Supplier<List<Step>> history) {
        this.history = history;
    }

    /** Looks for a shorter failure once there is one. If that fails or hangs, the first evidence stands. */
    public void shrinkWith(UnaryOperator<Evidence> shrinker) {
        this.shrinker = shrinker;
    }

    public void investigateWith(Investigator investigator) {
        this.investigator = Optional.of(investigator);
    }

    Optional<Investigator> investigator() {
        return investigator;
    }

    /** Waits without that counting as the subject's silence. */
    public void pause(Duration time) {
        watchdog.pause(time);
    }

    /** Adds to the message about a hang, for instance the end of a process's log. */
    public void onHang(Supplier<String> detail) {
        this.hangDetail = detail;
    }

    /** A general check that runs when the rule's body has passed. */
    public void afterRule(Runnable check) {
        finalChecks.add(check);
    }

    /** Runs however the rule ends, newest first. Its errors are ignored. */
    public void cleanUp(AutoCloseable cleanUp) {
        cleanUps.addFirst(cleanUp);
    }

    /** Says in the report what a passed rule tried, such as "12 kills". */
    public void tried(String what) {
        tried.put("", what);
    }

    /** The same for one of a rule's several searches, with the combinations that its budget cut off. */
    public void tried(String search, String what, List<String> leftOut) {
        tried.put(search, what + (leftOut.isEmpty() ? "" : NOT_TRIED + String.join(", ", leftOut)));
    }

    String tried() {
        return String.join("\n", tried.values());
    }

    Watchdog watchdog() {
        return watchdog;
    }

    String hangDetail() {
        return hangDetail.get();
    }

    void runFinalChecks() {
        finalChecks.forEach(Runnable::run);
    }

    Evidence withHistory(Evidence evidence) {
        return evidence.steps().isEmpty() && evidence.timeline().isEmpty()
                ? evidence.withSteps(history.get())
                : evidence;
    }

    Evidence shrink(Evidence evidence) {
        return shrinker.apply(evidence);
    }

    void runCleanUps() {
        for (AutoCloseable next = cleanUps.poll(); next != null; next = cleanUps.poll()) {
            Subject.quietly(next);
            watchdog.progress();
        }
    }
}
