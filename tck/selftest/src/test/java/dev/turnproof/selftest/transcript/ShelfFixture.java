package dev.turnproof.selftest.transcript;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.transcript.framework.DataModelFixture;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.internal.transcript.framework.ObjectIds;
import dev.turnproof.tck.internal.transcript.framework.SessionStates;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Traits;
import dev.turnproof.tck.transcript.TranscriptFixture;
import dev.turnproof.tck.transcript.Transcripts;
import java.nio.file.Files;

/** Opens a faulty or a sound store. A child JVM finds which from the storage's properties. */
class ShelfFixture implements TranscriptFixture {
    private static final String SOUND = "sound";

    private final Shelf.InMemory memory = new Shelf.InMemory();
    private final Shelf states = new Shelf.InMemory();
    private final String fault;
    private final Shape shape;

    /** The fixture that suits the defect's shape. */
    static ShelfFixture of(Defect defect) {
        return defect.shape().hasSessions() ? new Bridge(defect) : new ShelfFixture(defect);
    }

    static final class Bridge extends ShelfFixture
            implements DataModelFixture, SessionStates.Offered, ObjectIds.Offered {
        Bridge() {
            this(Shape.DURABLE_FRAMEWORK);
        }

        Bridge(Shape shape) {
            super(shape);
        }

        Bridge(Defect defect) {
            super(defect);
        }

        @Override
        public FrameworkModel<?> model() {
            return FrameworkFaults.MODEL;
        }
    }

    ShelfFixture() {
        this(Shape.DURABLE);
    }

    ShelfFixture(Shape shape) {
        this.fault = SOUND;
        this.shape = shape;
    }

    ShelfFixture(Defect fault) {
        this.fault = fault.name();
        this.shape = fault.shape();
    }

    @Override
    public Storage provision(Storage storage) {
        return storage.with("fault", fault);
    }

    @Override
    public Claims claims() {
        Claims claims = switch (shape) {
            case DURABLE, DURABLE_FRAMEWORK -> Claims.standard();
            case ALONE -> Claims.standard().without(Capability.SHARED, Capability.MULTI_PROCESS);
            case SERVER -> Claims.inProcess().with(Capability.BACKEND_RESTART);
            default -> Claims.inProcess();
        };
        return claims.with(Capability.CORRUPT, Capability.PRIVATE_STORAGE);
    }

    @Override
    public void stopBackend(Storage storage) {
        Sound.pause();
        memory.down = true;
    }

    @Override
    public void startBackend(Storage storage) {
        memory.restarts.incrementAndGet();
        memory.down = false;
    }

    @Override
    public Traits traits() {
        return shape.traits;
    }

    @Override
    public Transcripts transcripts(Storage storage) {
        return Defect.all().stream()
                .filter(candidate -> candidate.name().equals(storage.property("fault")))
                .map(Defect::store)
                .findFirst()
                .orElse(
                        shape == Shape.DURABLE_FRAMEWORK
                                ? Stateful.Replaying::new
                                : shape.hasSessions() ? Stateful::new : Sound::new)
                .apply(setting(storage));
    }

    @Override
    public void corrupt(Storage storage, Key key) {
        var store = (Sound) transcripts(storage);
        store.shelf.put(store.name(key), "{\"scope\":");
    }

    Sound.Setting setting(Storage storage) {
        Shelf disk = new Shelf.OnDisk(storage.directory());
        if (shape == Shape.DURABLE_FRAMEWORK) {
            return new Sound.Setting(
                    disk,
                    new Shelf.OnDisk(Shelf.io(
                            () -> Files.createDirectories(storage.directory().resolve("states")))),
                    traits(),
                    storage.directory());
        }
        return new Sound.Setting(
                shape == Shape.DURABLE || shape == Shape.ALONE ? disk : memory, states, traits(), storage.directory());
    }
}
