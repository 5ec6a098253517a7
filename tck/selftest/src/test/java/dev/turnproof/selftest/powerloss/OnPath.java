package dev.turnproof.selftest.powerloss;

import dev.turnproof.api.store.Store;
import dev.turnproof.selftest.powerloss.PlainFiles.Flaw;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.fixture.StoreFixture;
import java.nio.file.Path;
import java.util.function.Function;

/** A store that claims to survive a power failure. */
record OnPath(Function<Path, Store> opener) implements StoreFixture {
    static StoreFixture plain(Flaw flaw) {
        return new OnPath(directory -> {
            var files = new PlainFiles(directory.resolve("sessions"), flaw);
            files.open();
            return Store.ofSessions(scope -> new PlainSessions(files));
        });
    }

    @Override
    public Store open(Storage storage) {
        return opener.apply(storage.directory());
    }

    @Override
    public Claims claims() {
        return Claims.of(Capability.DURABLE, Capability.POWER_LOSS);
    }
}
