package dev.turnproof.cli.check;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.CheckpointContract;
import dev.turnproof.tck.PipeContract;
import dev.turnproof.tck.PowerLossContract;
import dev.turnproof.tck.ProjectionContract;
import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.StoreContract;
import dev.turnproof.tck.TranscriptContract;
import dev.turnproof.tck.checkpoint.CheckpointFixture;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.http.A2aContract;
import dev.turnproof.tck.http.AgUiContract;
import dev.turnproof.tck.http.WireContract;
import dev.turnproof.tck.http.subject.A2aAgent;
import dev.turnproof.tck.http.subject.AgUiAgent;
import dev.turnproof.tck.http.subject.ServerFixture;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.pipe.RuntimeView;
import dev.turnproof.tck.internal.transcript.call.TranscriptView;
import dev.turnproof.tck.pipe.CommandFixture;
import dev.turnproof.tck.projection.ProjectionFixture;
import dev.turnproof.tck.runtime.RuntimeFixture;
import dev.turnproof.tck.runtime.reference.EngineFixture;
import dev.turnproof.tck.transcript.TranscriptFixture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Which contracts a user's fixture or command is checked against. */
final class Contracts {
    private Contracts() {}

    /** A fixture that is also a test class has chosen its own. */
    static Part of(Fixture fixture) {
        if (fixture instanceof EngineFixture) {
            return Part.of(fixture, fixture.getClass(), storeContract(fixture));
        }
        if (fixture instanceof Contract) {
            return Part.of(fixture, fixture.getClass());
        }
        if (fixture instanceof CommandFixture command) {
            return new Part(command, () -> forPorts(command.hello().ports()));
        }
        var contracts = new ArrayList<Class<?>>();
        if (fixture instanceof StoreFixture) {
            contracts.add(storeContract(fixture));
        }
        if (fixture instanceof RuntimeFixture) {
            contracts.add(RuntimeContract.class);
        }
        if (fixture instanceof ServerFixture) {
            contracts.add(WireContract.class);
        }
        if (fixture instanceof AgUiAgent) {
            contracts.add(AgUiContract.class);
        }
        if (fixture instanceof A2aAgent) {
            contracts.add(A2aContract.class);
        }
        if (fixture instanceof TranscriptFixture) {
            contracts.add(TranscriptContract.class);
        }
        if (fixture instanceof CheckpointFixture) {
            contracts.add(CheckpointContract.class);
        }
        if (fixture instanceof ProjectionFixture) {
            contracts.add(ProjectionContract.class);
        }
        if (contracts.isEmpty()) {
            throw new CannotRunException(fixture.getClass().getName()
                    + " implements no contract, and no kind of fixture that has one, such as StoreFixture.");
        }
        return new Part(fixture, () -> contracts);
    }

    private static Class<?> storeContract(Fixture fixture) {
        return fixture.claims().has(Capability.POWER_LOSS) ? PowerLossContract.class : StoreContract.class;
    }

    /** With no port to go by, as when the command did not start, the report lists a store's rules as unchecked. */
    private static List<Class<?>> forPorts(Set<String> ports) {
        var contracts = new ArrayList<Class<?>>();
        if (ports.contains(RuntimeView.PORT)) {
            contracts.add(RuntimeContract.class);
        }
        if (ports.contains(TranscriptView.PORT)) {
            contracts.add(TranscriptContract.class);
        }
        if (contracts.isEmpty()
                || Arrays.stream(Port.values()).map(Port::toString).anyMatch(ports::contains)) {
            contracts.add(PipeContract.class);
        }
        return contracts;
    }
}
