package dev.turnproof.tck.http.subject;

import dev.turnproof.api.id.Scope;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.server.Authenticator;
import dev.turnproof.server.EngineServer;
import dev.turnproof.server.Tokens;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.reference.ReferenceRuntime;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;

/** The reference server and engine on the file store, on a free loopback port. */
public class ReferenceServer implements ServerFixture {

    private static final String SECRET = "tokenSecret";

    @Override
    public Claims claims() {
        return Claims.of(Capability.DURABLE, Capability.KILLABLE, Capability.CONCURRENT);
    }

    @Override
    public Set<Feature> features() {
        return EnumSet.allOf(Feature.class);
    }

    @Override
    public Storage provision(Storage storage) {
        return storage.with(SECRET, Tokens.random());
    }

    /** The kit makes up scopes as it goes, so a token is the check's secret and the scope's name. */
    @Override
    public String token(Storage storage, Scope scope) {
        return storage.property(SECRET) + HexFormat.of().formatHex(scope.id().getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public RunningServer start(RuntimeSetup setup) throws Exception {
        String secret = setup.storage().property(SECRET);
        Authenticator authenticator = token -> Optional.of(token)
                .filter(given -> given.startsWith(secret))
                .map(given -> HexFormat.of().parseHex(given.substring(secret.length())))
                .map(name -> new Scope(new String(name, StandardCharsets.UTF_8)));
        Engine engine = engine(setup).build();
        EngineServer server = EngineServer.builder(engine, authenticator).start();
        return new RunningServer(server.uri(), () -> {
            try (engine) {
                server.close();
            }
        });
    }

    /** Override it to serve another store. */
    protected EngineBuilder engine(RuntimeSetup setup) {
        return ReferenceRuntime.builder(setup.model(), setup.tools())
                .stateRoot(setup.storage().directory())
                .clock(setup.clock());
    }
}
