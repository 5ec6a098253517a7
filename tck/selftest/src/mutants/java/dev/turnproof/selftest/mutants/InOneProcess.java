package dev.turnproof.selftest.mutants;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Store;
import dev.turnproof.cli.store.FileFixture;
import dev.turnproof.cli.store.Stores;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.fixture.StoreFixture;
import java.util.function.Function;

/** A shipped store without the claims that need a child JVM, where pitest would leave the code as it is. */
final class InOneProcess implements StoreFixture {
    private final Function<Storage, StoreFixture> shippedIn;
    private StoreFixture shipped;

    private InOneProcess(Function<Storage, StoreFixture> shippedIn) {
        this.shippedIn = shippedIn;
    }

    static StoreFixture of(String store) {
        return new InOneProcess(storage -> store.equals("file")
                ? new FileFixture()
                : Stores.fixture("jdbc:sqlite:" + storage.directory().resolve("store.db")));
    }

    @Override
    public Storage provision(Storage storage) throws Exception {
        shipped = shippedIn.apply(storage);
        return shipped.provision(storage);
    }

    @Override
    public Claims claims() {
        return shipped.claims().without(Capability.KILLABLE, Capability.MULTI_PROCESS);
    }

    @Override
    public Store open(Storage storage) throws Exception {
        return shipped.open(storage);
    }

    @Override
    public void corrupt(Storage storage, Scope scope, String sessionId) throws Exception {
        shipped.corrupt(storage, scope, sessionId);
    }
}
