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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reference server in this JVM, at one of its protocols' paths. */
final class ReferenceAgent {
    private ReferenceAgent() {}

    static Deployment at(String path) {
        Map<String, Scope> scopes =
                Stream.of("acme", "globex").collect(Collectors.toMap(name -> Tokens.random(), Scope::new));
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
