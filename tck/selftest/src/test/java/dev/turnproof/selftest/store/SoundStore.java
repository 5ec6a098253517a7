package dev.turnproof.selftest.store;

import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** One instance of a correct store whose steps can be overridden. Each call runs under one lock. */
class SoundStore implements Store, Piece {
    /** How long a faulty store lingers between two steps that should be one. */
    private static final long WINDOW_NANOS = 2_000_000;

    private final Map<List<Object>, Object> ports = new ConcurrentHashMap<>();
    private FileChannel lockFile;

    SoundFixture fixture;
    Path directory;
    Tables tables;

    void open() {}

    /** The scope as it is filed. */
    String scopeKey(String scope) {
        return scope;
    }

    /** The id of a session, run or artifact as it is filed. */
    String idKey(String id) {
        return id;
    }

    Key key(String scope, String id) {
        return new Key(scopeKey(scope), idKey(id));
    }

    /** What is kept of a session, an event or an artifact's metadata. */
    JsonObject stored(JsonObject record) {
        return record;
    }

    Path writeFile(Path file, byte[] content) throws IOException {
        Path aside = file.resolveSibling(ProcessHandle.current().pid() + ".tmp");
        return Files.move(Files.write(aside, content), file, StandardCopyOption.ATOMIC_MOVE);
    }

    boolean locksOutOtherProcesses() {
        return fixture.isOnFiles();
    }

    SoundSessions newSessions() {
        return fixture.piece(SoundSessions.class, SoundSessions::new);
    }

    SoundEvents newEvents() {
        return fixture.piece(SoundEvents.class, SoundEvents::new);
    }

    SoundArtifacts newArtifacts() {
        return fixture.piece(SoundArtifacts.class, SoundArtifacts::new);
    }

    @Override
    public SessionRepository sessions(Scope scope) {
        return port(SessionRepository.class, scope, this::newSessions);
    }

    @Override
    public EventLog events(Scope scope) {
        return port(EventLog.class, scope, this::newEvents);
    }

    @Override
    public ArtifactRepository artifacts(Scope scope) {
        return port(ArtifactRepository.class, scope, this::newArtifacts);
    }

    /** Ends one transaction and starts another, so that other calls, or a kill, can come between two steps. */
    final void interlude() {
        unlock();
        linger();
        lock();
        requireBackend();
    }

    /** What a call does while the backend is down, unless it returns. */
    void requireBackend() {
        if (fixture.backendIsDown) {
            throw new StorageException("connection refused");
        }
    }

    /** The backend has been killed, and keeps what it had stored. */
    void backendDied() {}

    static void linger() {
        LockSupport.parkNanos(WINDOW_NANOS);
    }

    final <T> T locked(Supplier<T> steps) {
        lock();
        try {
            return steps.get();
        } finally {
            unlock();
        }
    }

    private void lock() {
        fixture.lock.lock();
        if (locksOutOtherProcesses()) {
            // The engine interrupts its threads, which would close the channel.
            boolean interrupted = Thread.interrupted();
            lockFile = Io.unchecked(() ->
                    FileChannel.open(directory.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE));
            Io.unchecked(lockFile::lock);
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void unlock() {
        try {
            if (lockFile != null) {
                lockFile.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            fixture.lock.unlock();
        }
    }

    Object call(SoundPort<?> port, Method method, Object[] arguments) throws ReflectiveOperationException {
        requireBackend();
        return method.invoke(port, arguments);
    }

    private <P> P port(Class<P> type, Scope scope, Supplier<? extends SoundPort<?>> make) {
        return type.cast(ports.computeIfAbsent(List.of(type, scope), unused -> {
            SoundPort<?> port = make.get();
            port.store = this;
            port.scope = scope.id();
            return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                lock();
                try {
                    return call(port, method, arguments);
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                } finally {
                    unlock();
                }
            });
        }));
    }
}
