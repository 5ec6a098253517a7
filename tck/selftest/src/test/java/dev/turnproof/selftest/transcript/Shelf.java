package dev.turnproof.selftest.transcript;

import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Texts by name, with one lock for all: what the test stores are built on. */
interface Shelf {
    Optional<String> get(String name);

    void put(String name, String text);

    Collection<String> all();

    <T> T locked(Supplier<T> work);

    final class InMemory implements Shelf {
        private final Map<String, String> texts = new ConcurrentHashMap<>();
        final AtomicInteger restarts = new AtomicInteger();
        volatile boolean down;

        private Map<String, String> texts() {
            if (down) {
                throw new IllegalStateException("connection refused");
            }
            return texts;
        }

        @Override
        public Optional<String> get(String name) {
            return Optional.ofNullable(texts().get(name));
        }

        @Override
        public void put(String name, String text) {
            texts().put(name, text);
        }

        @Override
        public Collection<String> all() {
            return texts().values();
        }

        @Override
        public synchronized <T> T locked(Supplier<T> work) {
            return work.get();
        }
    }

    /** Safe against a kill, and across processes. */
    record OnDisk(Path directory) implements Shelf {
        /** A JVM may hold a file's lock only once. */
        private static final ReentrantLock IN_THIS_PROCESS = new ReentrantLock();

        Path file(String name) {
            return directory.resolve(UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)) + ".json");
        }

        @Override
        public Optional<String> get(String name) {
            return Optional.of(file(name)).filter(Files::exists).map(file -> io(() -> Files.readString(file)));
        }

        @Override
        public void put(String name, String text) {
            io(() -> Files.move(
                    Files.writeString(directory.resolve("next"), text), file(name), StandardCopyOption.ATOMIC_MOVE));
        }

        @Override
        public Collection<String> all() {
            return Stream.of(directory.toFile().listFiles((parent, name) -> name.endsWith(".json")))
                    .map(file -> io(() -> Files.readString(file.toPath())))
                    .toList();
        }

        @Override
        public <T> T locked(Supplier<T> work) {
            IN_THIS_PROCESS.lock();
            try {
                return IN_THIS_PROCESS.getHoldCount() > 1
                        ? work.get()
                        : io(() -> {
                            try (var lock = FileChannel.open(
                                    directory.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                                lock.lock();
                                return work.get();
                            }
                        });
            } finally {
                IN_THIS_PROCESS.unlock();
            }
        }
    }

    static <T> T io(Callable<T> work) {
        try {
            return work.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
