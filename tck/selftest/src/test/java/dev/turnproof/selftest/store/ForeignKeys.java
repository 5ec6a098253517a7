package dev.turnproof.selftest.store;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Storage;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A correct store in a schema whose rows refer to a conversation, and whose conversations refer to a tenant. */
final class ForeignKeys extends SoundFixture {
    private final Set<String> tenants = ConcurrentHashMap.newKeySet();
    private final Set<Key> conversations = ConcurrentHashMap.newKeySet();
    private final boolean hooked;

    /** @param hooked whether the fixture's hooks insert the parent rows */
    ForeignKeys(boolean hooked) {
        // Such a schema belongs to an application, so the storage is not the kit's alone.
        super(SoundStore::new, inMemory().without(Capability.PRIVATE_STORAGE));
        this.hooked = hooked;
    }

    Set<String> tenants() {
        return tenants;
    }

    @Override
    void beforeWrite(Key key) {
        if (!conversations.contains(key)) {
            throw new StorageException("violates the foreign key to conversations");
        }
    }

    @Override
    public void createScope(Storage storage, Scope scope) {
        if (hooked && !tenants.add(scope.id())) {
            throw new IllegalStateException("duplicate key in tenants");
        }
    }

    @Override
    public void dropScope(Storage storage, Scope scope) {
        tenants.remove(scope.id());
        conversations.removeIf(key -> key.scope().equals(scope.id()));
    }

    @Override
    public void announceSession(Storage storage, Scope scope, String sessionId) {
        if (hooked && !(tenants.contains(scope.id()) && conversations.add(new Key(scope.id(), sessionId)))) {
            throw new IllegalStateException("no such tenant, or a duplicate key in conversations");
        }
    }
}
