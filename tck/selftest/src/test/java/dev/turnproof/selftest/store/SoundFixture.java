package dev.turnproof.selftest.store;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.fixture.StoreFixture;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Opens a sound store with one piece exchanged. Its tables are in memory, where they outlive each instance, or on files
 * for the rules that need other processes.
 */
class SoundFixture implements StoreFixture {
    private static final String PIECE = "piece";

    /** Fair, so that those who wait get in during an interlude. */
    final ReentrantLock lock = new ReentrantLock(true);

    final Map<String, Object> kept = new ConcurrentHashMap<>();
    final Tables memory = Tables.inMemory();

    volatile boolean backendIsDown;
    private final Claims claims;
    private Supplier<? extends Piece> pieces;

    /** For a child JVM, which learns the piece's class from the storage. That class can capture no variable. */
    SoundFixture() {
        this(null, onFiles());
    }

    SoundFixture(Supplier<? extends Piece> pieces, Claims claims) {
        this.pieces = pieces;
        this.claims = claims;
    }

    static Claims inMemory() {
        return Claims.inProcess().with(Capability.CORRUPT, Capability.PRIVATE_STORAGE, Capability.BACKEND_RESTART);
    }

    static Claims onFiles() {
        return inMemory().with(Capability.KILLABLE, Capability.MULTI_PROCESS);
    }

    @Override
    public Claims claims() {
        return claims;
    }

    @Override
    public Storage provision(Storage storage) {
        return storage.with(PIECE, pieces.get().getClass().getName());
    }

    @Override
    public Store open(Storage storage) {
        if (pieces == null) {
            pieces = () -> build(storage.property(PIECE));
        }
        SoundStore store = attach(piece(SoundStore.class, SoundStore::new), storage);
        store.open();
        return store;
    }

    @Override
    public void corrupt(Storage storage, Scope scope, String sessionId) {
        Table<Row> sessions = attach(new SoundStore(), storage).tables.sessions();
        var key = new Key(scope.id(), sessionId);
        Row row = sessions.get(key).orElseThrow();
        sessions.put(key, new Row(JsonObject.EMPTY, row.revision()));
    }

    @Override
    public void stopBackend(Storage storage) {
        // Long enough for writers to get going.
        LockSupport.parkNanos(5_000_000);
        lock.lock();
        try {
            backendIsDown = true;
            attach(piece(SoundStore.class, SoundStore::new), storage).backendDied();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void startBackend(Storage storage) {
        backendIsDown = false;
    }

    /** Where a schema checks its constraints. */
    void beforeWrite(Key key) {}

    boolean isOnFiles() {
        return claims.has(Capability.KILLABLE);
    }

    <T> T piece(Class<T> kind, Supplier<T> sound) {
        Piece piece = pieces.get();
        return kind.isInstance(piece) ? kind.cast(piece) : sound.get();
    }

    boolean isPlainInMemory() {
        return getClass() == SoundFixture.class && claims.equals(inMemory());
    }

    Optional<Fixture> with(SoundFixture other) {
        boolean fit = isPlainInMemory()
                && other.isPlainInMemory()
                && Stream.of(SoundStore.class, SoundSessions.class, SoundEvents.class, SoundArtifacts.class)
                        .noneMatch(kind -> kind.isInstance(pieces.get()) && kind.isInstance(other.pieces.get()));
        var both = new SoundFixture(pieces, claims) {
            @Override
            <T> T piece(Class<T> kind, Supplier<T> sound) {
                return super.piece(kind, () -> other.piece(kind, sound));
            }
        };
        return fit ? Optional.of(both) : Optional.empty();
    }

    private SoundStore attach(SoundStore store, Storage storage) {
        store.fixture = this;
        store.directory = storage.directory();
        store.tables = isOnFiles() ? Tables.onFiles(storage.directory(), store) : memory;
        return store;
    }

    private static Piece build(String className) {
        try {
            return Class.forName(className)
                    .asSubclass(Piece.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("a child JVM cannot build " + className, e);
        }
    }
}
