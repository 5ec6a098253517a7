package dev.turnproof.cli.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Store;
import dev.turnproof.jdbc.JdbcStore;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;

/**
 * The JDBC store on a user's database, in new tables that are dropped afterwards, so no existing row is touched. An
 * embedded database's file would keep the size that it grew to, so the check has one of its own beside it.
 */
final class JdbcFixture implements StoreFixture {
    private final JdbcAddress address;

    /** For a child JVM, which finds the address in the storage. */
    JdbcFixture() {
        this(new JdbcAddress(Map.of()));
    }

    JdbcFixture(JdbcAddress address) {
        this.address = address;
    }

    @Override
    public Claims claims() {
        if (address.inMemory()) {
            return Claims.inMemory();
        }
        Claims claims = Claims.standard().with(Capability.CORRUPT, Capability.PRIVATE_STORAGE);
        // H2 locks its file for the one process that has it open.
        return address.isEmbeddedH2() ? claims.without(Capability.MULTI_PROCESS) : claims;
    }

    /** More would come near a server's usual limit of 100 connections. An embedded database is one for all prefixes. */
    @Override
    public int storagesAtOnce() {
        return address.isServer() ? 2 : 1;
    }

    @Override
    public Storage provision(Storage storage) throws IOException {
        String prefix = "turnproof_check_" + UUID.randomUUID().toString().substring(0, 8) + "_";
        Path file = address.file().map(Path::toAbsolutePath).orElse(null);
        if (file == null) {
            address.open(prefix).close();
            return new Storage(storage.directory(), address.properties()).with("prefix", prefix);
        }
        Path parent = file.resolve("..").normalize();
        if (!Files.isDirectory(parent) && !address.isEmbeddedH2()) {
            throw new CannotRunException("The folder " + parent + " of the database does not exist.");
        }
        Path own = Files.createTempDirectory(
                Files.isDirectory(parent) ? parent : Files.createDirectories(parent), ".turnproof-check-");
        try {
            JdbcAddress beside = address.movedTo(own.resolve("check"));
            beside.open(prefix).close();
            return new Storage(own, beside.properties()).with("prefix", prefix);
        } catch (CannotRunException e) {
            Workspace.deleteTree(own);
            throw e;
        }
    }

    @Override
    public Store open(Storage storage) {
        return new JdbcAddress(storage.properties()).open(storage.property("prefix"));
    }

    @Override
    public void corrupt(Storage storage, Scope scope, String sessionId) throws SQLException {
        String damage =
                "UPDATE " + storage.property("prefix") + "sessions SET head = ? WHERE scope = ? AND session_id = ?";
        try (var pool = new JdbcAddress(storage.properties()).pool();
                var connection = pool.getConnection();
                var statement = connection.prepareStatement(damage)) {
            statement.setBytes(1, "{\"cut".getBytes(UTF_8));
            statement.setBytes(2, scope.id().getBytes(UTF_8));
            statement.setBytes(3, sessionId.getBytes(UTF_8));
            statement.executeUpdate();
        }
    }

    @Override
    public void release(Storage storage) throws IOException {
        if (address.file().isPresent()) {
            Workspace.deleteTree(storage.directory());
            return;
        }
        try (var pool = address.pool()) {
            JdbcStore.builder(pool).tablePrefix(storage.property("prefix")).dropTables();
        }
    }
}
