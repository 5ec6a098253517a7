package dev.turnproof.bridge.springai;

import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Traits;
import org.springframework.ai.chat.memory.ChatMemoryRepository;
import org.springframework.ai.chat.memory.InMemoryChatMemoryRepository;

/** A correct repository passes, even with every guarantee promised. */
class InMemoryRepositoryTest implements ChatMemoryRepositoryContract {
    @Override
    public ChatMemoryRepository open(Storage storage) {
        return new InMemoryChatMemoryRepository();
    }

    @Override
    public Claims claims() {
        return Claims.inMemory();
    }

    @Override
    public Traits traits() {
        return ChatMemoryRepositoryContract.super.traits().promising(Guarantee.values());
    }
}
