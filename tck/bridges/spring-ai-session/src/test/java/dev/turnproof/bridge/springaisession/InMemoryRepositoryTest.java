package dev.turnproof.bridge.springaisession;

import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import org.springframework.ai.session.InMemorySessionRepository;
import org.springframework.ai.session.SessionRepository;

/** A repository that keeps what the interface promises passes. */
class InMemoryRepositoryTest implements SessionRepositoryContract {
    @Override
    public SessionRepository open(Storage storage) {
        return InMemorySessionRepository.builder().build();
    }

    @Override
    public Claims claims() {
        return Claims.inMemory();
    }
}
