package dev.turnproof.tck.internal.harness.check;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.evidence.Secrets;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.rule.RuleInfo;
import java.lang.System.Logger.Level;
import java.security.SecureRandom;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** A provisioned fixture, and whatever the rules of one check share. */
public final class Subject {
    /** Something that outlives a rule, such as open instances. */
    public interface Resource extends AutoCloseable {
        /** After a hang: let go of everything at once, without waiting for the subject. */
        default void discard() {}

        @Override
        void close();
    }

    private final Fixture fixture;
    private final Settings settings;
    private final Workspace workspace;
    private final Storage storage;
    private final Claims claims;
    private final Secrets secrets;
    private final Backend backend;
    private final Map<String, RuleNotes> notes = new ConcurrentHashMap<>();
    private final Map<Object, Resource> resources = new HashMap<>();
    private final Deque<Resource> newestFirst = new ConcurrentLinkedDeque<>();
    // Not from the seed: two checks on one database must never meet.
    private final String mark = Integer.toString(new SecureRandom().nextInt(1 << 26, Integer.MAX_VALUE), 36);
    private final AtomicInteger names = new AtomicInteger();

    private Subject(Fixture fixture, Settings settings, Workspace workspace, Storage storage) {
        this.fixture = fixture;
        this.settings = settings;
        this.workspace = workspace;
        this.storage = storage;
        this.claims =
                settings.backend().isPresent() ? fixture.claims().with(Capability.BACKEND_RESTART) : fixture.claims();
        this.backend = new Backend(this);
        this.secrets = new Secrets(storage.properties());
    }

    static Subject provision(Fixture fixture, Settings settings, Workspace workspace) {
        try {
            Storage storage = fixture.provision(new Storage(workspace.storage(), Map.of()));
            return new Subject(fixture, settings, workspace, storage);
        } catch (Exception | LinkageError | AssertionError e) {
            String reason = e instanceof CannotRunException
                    ? String.valueOf(e.getMessage())
                    : "The fixture could not provision its storage: " + Show.error(e);
            throw new CannotRunException(Secrets.printable(reason));
        }
    }

    public Fixture fixture() {
        return fixture;
    }

    public Settings settings() {
        return settings;
    }

    public Storage storage() {
        return storage;
    }

    public Workspace workspace() {
        return workspace;
    }

    public Claims claims() {
        return claims;
    }

    /** Rules stop and start the backend only through this, never through the fixture. */
    public Backend backend() {
        return backend;
    }

    /** Those of the rule's latest run. */
    public RuleNotes notes(RuleInfo rule) {
        return notes.computeIfAbsent(rule.id(), id -> new RuleNotes(0));
    }

    RuleNotes newNotes(RuleInfo rule, int story) {
        notes.put(rule.id(), new RuleNotes(story));
        return notes(rule);
    }

    /** Eleven lower-case letters and digits that nobody else has used, to make a scope or key from. */
    public String uniqueName() {
        return "t" + mark + Integer.toString(36 * 36 * 36 + names.incrementAndGet(), 36);
    }

    /** The resource under that key, made at first use and closed after the last rule. */
    public synchronized <T extends Resource> T shared(Object key, Class<T> type, Supplier<? extends T> make) {
        Resource resource = resources.get(key);
        if (resource == null) {
            resource = make.get();
            resources.put(key, resource);
            newestFirst.push(resource);
        }
        return type.cast(resource);
    }

    /** Text that is safe to print. */
    public String printable(String text) {
        return Show.visible(secrets.hide(text).replace("\r\n", "\n").replace("\t", "    "));
    }

    void discard() {
        resources().forEach(Resource::discard);
    }

    void closeResources() {
        resources().forEach(Subject::quietly);
    }

    void release() {
        quietly(() -> fixture.release(storage));
    }

    /** Takes no lock, since a rule that hangs while it makes a resource holds it. */
    private List<Resource> resources() {
        return List.copyOf(newestFirst);
    }

    /** Cleaning up never changes a verdict. */
    public static void quietly(AutoCloseable cleanUp) {
        try {
            cleanUp.close();
        } catch (Exception | AssertionError e) {
            System.getLogger(Subject.class.getName()).log(Level.DEBUG, "could not clean up", e);
        }
    }
}
