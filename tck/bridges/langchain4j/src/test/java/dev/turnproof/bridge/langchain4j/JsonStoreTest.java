package dev.turnproof.bridge.langchain4j;

import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Traits;

/** A correct store passes, even with every guarantee promised. */
class JsonStoreTest implements ChatMemoryStoreContract {
    @Override
    public ChatMemoryStore open(Storage storage) {
        return new JsonStore();
    }

    @Override
    public Claims claims() {
        return Claims.inMemory();
    }

    @Override
    public Traits traits() {
        return ChatMemoryStoreContract.super.traits().promising(Guarantee.values());
    }
}
