package dev.turnproof.bridge.adk;

import com.google.adk.sessions.BaseSessionService;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Traits;

/** A correct service passes, even with every guarantee promised. */
class JsonSessionServiceTest implements SessionServiceContract {
    @Override
    public BaseSessionService open(Storage storage) {
        return new JsonSessionService();
    }

    @Override
    public Claims claims() {
        return Claims.inMemory();
    }

    @Override
    public Traits traits() {
        return SessionServiceContract.super.traits().promising(Guarantee.values());
    }
}
