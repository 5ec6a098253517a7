package dev.turnproof.tck.http;

import dev.turnproof.api.id.Scope;
import dev.turnproof.engine.Engine;
import dev.turnproof.server.EngineServer;
import dev.turnproof.server.Tokens;
import dev.turnproof.tck.http.subject.Deployment;
import dev.turnproof.tck.http.subject.RunningServer;
import dev.turnproof.tck.runtime.reference.ReferenceRuntime;
import java.util.Map;
import java.util.Optional;

/** The reference server in this JVM, at one of its protocols' paths. */
final class ReferenceAgent {
    private ReferenceAgent() {}

    static Deployment at(String path) {
        Map<String, Scope> scopes = Map.of(Tokens.random(), new Scope("acme"), Tokens.random(), new Scope("globex"));
        return Deployment.startedBy(setup -> {
                    Engine engine = ReferenceRuntime.builder(setup.model(), setup.tools())
                            .stateRoot(setup.storage().directory())
                            .build();
                    EngineServer server = EngineServer.builder(engine, token -> Optional.ofNullable(scopes.get(token)))
                            .start();
                    return new RunningServer(server.uri().resolve(path), () -> {
                        try (engine) {
                            server.close();
                        }
                    });
                })
                .withTokens(scopes.keySet().toArray(String[]::new))
                .withTestTools();
    }
}
