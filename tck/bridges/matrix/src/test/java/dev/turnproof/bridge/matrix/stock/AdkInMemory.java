package dev.turnproof.bridge.matrix.stock;

import com.google.adk.sessions.BaseSessionService;
import com.google.adk.sessions.InMemorySessionService;
import dev.turnproof.bridge.adk.SessionServiceContract;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;

/** The one session service of Google ADK that needs no cloud. */
final class AdkInMemory implements SessionServiceContract {
    @Override
    public BaseSessionService open(Storage storage) {
        return new InMemorySessionService();
    }

    @Override
    public Claims claims() {
        return Claims.inMemory();
    }
}
