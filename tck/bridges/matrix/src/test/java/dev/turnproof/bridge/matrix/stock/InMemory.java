package dev.turnproof.bridge.matrix.stock;

import com.google.adk.sessions.BaseSessionService;
import com.google.adk.sessions.InMemorySessionService;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import dev.turnproof.bridge.adk.SessionServiceContract;
import dev.turnproof.bridge.langchain4j.ChatMemoryStoreContract;
import dev.turnproof.bridge.springai.ChatMemoryContract;
import dev.turnproof.bridge.springai.ChatMemoryRepositoryContract;
import dev.turnproof.bridge.springaisession.SessionRepositoryContract;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.ChatMemoryRepository;
import org.springframework.ai.chat.memory.InMemoryChatMemoryRepository;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.session.InMemorySessionRepository;
import org.springframework.ai.session.SessionRepository;

/** The frameworks' stores that live and die with one instance. */
interface InMemory extends Fixture {
    @Override
    default Claims claims() {
        return Claims.inMemory();
    }

    record Repository() implements InMemory, ChatMemoryRepositoryContract {
        @Override
        public ChatMemoryRepository open(Storage storage) {
            return new InMemoryChatMemoryRepository();
        }
    }

    record Window() implements InMemory, ChatMemoryContract {
        @Override
        public ChatMemory open(Storage storage) {
            return MessageWindowChatMemory.builder().build();
        }
    }

    record Sessions() implements InMemory, SessionRepositoryContract {
        @Override
        public SessionRepository open(Storage storage) {
            return InMemorySessionRepository.builder().build();
        }
    }

    record MemoryStore() implements InMemory, ChatMemoryStoreContract {
        @Override
        public ChatMemoryStore open(Storage storage) {
            return new InMemoryChatMemoryStore();
        }
    }

    /** The one session service of Google ADK that needs no cloud. */
    record SessionService() implements InMemory, SessionServiceContract {
        @Override
        public BaseSessionService open(Storage storage) {
            return new InMemorySessionService();
        }
    }
}
