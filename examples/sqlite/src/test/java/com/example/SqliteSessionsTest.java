package com.example;

import dev.turnproof.api.store.Store;
import dev.turnproof.tck.StoreContract;
import dev.turnproof.tck.fixture.Storage;

class SqliteSessionsTest implements StoreContract {
    @Override
    public Store open(Storage storage) throws Exception {
        return SqliteSessions.open(storage.directory().resolve("sessions.db"));
    }
}
