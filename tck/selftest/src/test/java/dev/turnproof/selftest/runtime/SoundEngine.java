package dev.turnproof.selftest.runtime;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.host.Host;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The reference engine, for a fault to override. */
class SoundEngine extends Seams implements Engine {
    @Override
    public ScopedEngine scope(Scope scope) {
        return engine.scope(scope);
    }

    @Override
    public String owner() {
        return engine.owner();
    }

    @Override
    public void recover(Scope scope) {
        engine.recover(scope);
    }

    @Override
    public void close() {
        engine.close();
    }

    /** An engine that remembers the host of its latest submit, for a defect that tells it things directly. */
    static class Live extends SoundEngine {
        volatile Host host = Host.NONE;

        @Override
        public ScopedEngine scope(Scope scope) {
            return new Layer(super.scope(scope)) {
                @Override
                TurnResult submit(Send send, Host caller) {
                    host = caller;
                    return super.submit(send, caller);
                }
            };
        }
    }

    /** An engine that remembers the session of its latest send, for a defect that writes behind the protocol's back. */
    static class Meddling extends SoundEngine {
        private volatile Supplier<StoredSession> latest = () -> {
            throw new IllegalStateException("nothing was sent");
        };
        private volatile Consumer<JsonObject> overwrite = json -> {};

        @Override
        public ScopedEngine scope(Scope scope) {
            return new Layer(super.scope(scope)) {
                @Override
                public RunRef send(Send send, Host host) {
                    SessionRepository sessions = storage.sessions(scope);
                    latest = () -> sessions.read(send.sessionId()).orElseThrow();
                    overwrite = json ->
                            sessions.update(Session.of(json), latest.get().revision());
                    return super.send(send, host);
                }
            };
        }

        JsonObject storedSession() {
            return latest.get().session().json();
        }

        void overwrite(JsonObject session) {
            overwrite.accept(session);
        }
    }
}
