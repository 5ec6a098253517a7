package dev.turnproof.tck.http.subject;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.http.internal.ServerAddress;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.RuntimeFixture;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.util.EnumSet;
import java.util.Set;

/** Plugs in a server of the reference engine's HTTP API. Through that API it is also a runtime. */
public interface ServerFixture extends RuntimeFixture {

    /** Starts the server on the kit's storage and model. The kit calls it again for a restart, and in a child JVM. */
    RunningServer start(RuntimeSetup setup) throws Exception;

    /** A bearer token for one of the kit's scopes. */
    String token(Storage storage, Scope scope);

    /** The client that the rules about recovery judge. */
    default WireClient client() {
        return new ReferenceClient();
    }

    /** Add {@link Feature#TOOLS} and {@link Feature#APPROVALS} if the server has the kit's tools. */
    @Override
    default Set<Feature> features() {
        return EnumSet.complementOf(EnumSet.of(Feature.TOOLS, Feature.APPROVALS));
    }

    @Override
    default AgentRuntime open(RuntimeSetup setup) throws Exception {
        RunningServer server = start(setup);
        ServerAddress.write(setup.storage(), server.uri());
        return new HttpRuntime(server, scope -> token(setup.storage(), scope));
    }
}
