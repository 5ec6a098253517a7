package dev.turnproof.selftest.transcript;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.transcript.framework.DataModelFixture;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.internal.transcript.framework.SessionStates;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Traits;
import dev.turnproof.tck.transcript.TranscriptFixture;
import dev.turnproof.tck.transcript.Transcripts;

/** Opens a faulty or a sound store. A child JVM finds which from the storage's properties. */
class ShelfFixture implements TranscriptFixture {
    private static final String SOUND = "sound";

    private final Shelf.InMemory memory = new Shelf.InMemory();
    private final Shelf states = new Shelf.InMemory();
    private final String fault;
    private final Shape shape;

    /** The fixture that suits the defect's shape. */
    static ShelfFixture of(Defect defect) {
        return defect.shape() == Shape.FRAMEWORK ? new Bridge(defect) : new ShelfFixture(defect);
    }

    static final class Bridge extends ShelfFixture implements DataModelFixture, SessionStates.Offered {
        Bridge() {
            super(Shape.FRAMEWORK);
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
            case DURABLE -> Claims.standard();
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
                .orElse(shape == Shape.FRAMEWORK ? Stateful::new : Sound::new)
                .apply(setting(storage));
    }

    @Override
    public void corrupt(Storage storage, Key key) {
        var store = (Sound) transcripts(storage);
        store.shelf.put(store.name(key), "{\"scope\":");
    }

    Sound.Setting setting(Storage storage) {
        return new Sound.Setting(
                shape == Shape.DURABLE || shape == Shape.ALONE ? new Shelf.OnDisk(storage.directory()) : memory,
                states,
                traits(),
                storage.directory());
    }
}
