package dev.turnproof.selftest.runtime.agent;

import dev.turnproof.api.id.Scope;
import dev.turnproof.engine.model.Cancellation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session in a file. The instances of one process share the object and its lock, as they would a database's row. */
final class AgentSession {
    private static final Map<Path, AgentSession> LOADED = new ConcurrentHashMap<>();

    final ArrayList<AgentTurn> turns = new ArrayList<>();
    private final Path file;
    boolean deleted;

    /** The instance that runs the latest turn, and what stops it. */
    @Nullable
    Object runner;

    Cancellation stop = new Cancellation();

    private AgentSession(Path file) {
        this.file = file;
    }

    static Path fileOf(Path storage, Scope scope, String id) {
        return storage.resolve(UUID.nameUUIDFromBytes((scope.id() + "\0" + id).getBytes(StandardCharsets.UTF_8))
                .toString());
    }

    static void create(Path file) {
        LOADED.computeIfAbsent(file, AgentSession::new).save();
    }

    /** @param recover is given a session that comes from its file */
    @SuppressWarnings({"unchecked", "BanSerializableRead"}) // The file is this class's own.
    static Optional<AgentSession> find(Path file, Consumer<AgentSession> recover) {
        return Optional.ofNullable(LOADED.computeIfAbsent(file, unused -> {
            try (var in = new ObjectInputStream(new ByteArrayInputStream(Files.readAllBytes(file)))) {
                var session = new AgentSession(file);
                session.turns.addAll((List<AgentTurn>) in.readObject());
                recover.accept(session);
                return session;
            } catch (NoSuchFileException absent) {
                return null;
            } catch (IOException | ClassNotFoundException e) {
                throw new IllegalStateException(e);
            }
        }));
    }

    static void unload(Path storage) {
        LOADED.keySet().removeIf(file -> file.startsWith(storage));
    }

    String name() {
        return file.getFileName().toString();
    }

    Optional<AgentTurn> open() {
        return turns.stream().filter(AgentTurn::isOpen).findFirst();
    }

    synchronized void save() {
        notifyAll();
        try {
            if (deleted) {
                Files.deleteIfExists(file);
                LOADED.remove(file);
                return;
            }
            var bytes = new ByteArrayOutputStream();
            try (var out = new ObjectOutputStream(bytes)) {
                out.writeObject(turns);
            }
            Files.move(
                    Files.write(file.resolveSibling(file.getFileName() + ".new"), bytes.toByteArray()),
                    file,
                    StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Each caller loops.
    synchronized void awaitChange() {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
