package dev.turnproof.tck.http.subject;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.runtime.stage.LaunchingFixture;
import java.net.URI;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the fixtures of a {@link Deployment} share. */
abstract class HostedFixture implements LaunchingFixture {
    final Deployment deployment;
    private volatile @Nullable ServerHost host;

    HostedFixture(Deployment deployment) {
        this.deployment = deployment;
    }

    /** Makes sure that the server can be checked, and learns what it can do. */
    abstract void meet(URI server);

    ServerHost host() {
        return Objects.requireNonNull(host, "the fixture has not been provisioned");
    }

    @Override
    public Claims claims() {
        return deployment.claims();
    }

    @Override
    public Storage provision(Storage storage) {
        host = new ServerHost(deployment, storage);
        try {
            meet(host().start());
            return host().storageWithTokens();
        } catch (RuntimeException e) {
            release(storage);
            throw e;
        }
    }

    @Override
    public void createScope(Storage storage, Scope scope) {
        host().assignToken(scope);
    }

    @Override
    public void killServer() {
        host().kill();
    }

    @Override
    public void release(Storage storage) {
        if (host != null) {
            host.close();
        }
    }
}
