package dev.turnproof.bridge.springai;

import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Traits;
import java.util.List;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.Message;

/** With a lock around it, Spring AI's memory has every guarantee. */
class LockedMemoryTest implements ChatMemoryContract {
    @Override
    public ChatMemory open(Storage storage) {
        ChatMemory memory = MessageWindowChatMemory.builder().build();
        return new ChatMemory() {
            @Override
            public synchronized void add(String id, List<Message> messages) {
                memory.add(id, messages);
            }

            @Override
            public synchronized List<Message> get(String id) {
                return memory.get(id);
            }

            @Override
            public synchronized void clear(String id) {
                memory.clear(id);
            }
        };
    }

    @Override
    public Claims claims() {
        return Claims.inMemory();
    }

    @Override
    public Traits traits() {
        return ChatMemoryContract.super.traits().promising(Guarantee.values());
    }
}
