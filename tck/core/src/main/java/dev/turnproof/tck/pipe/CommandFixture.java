package dev.turnproof.tck.pipe;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.check.BackendCommands;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.pipe.Hello;
import dev.turnproof.tck.internal.harness.pipe.Pipe;
import dev.turnproof.tck.internal.harness.pipe.PipeException;
import dev.turnproof.tck.internal.harness.pipe.ProcessTree;
import java.time.Duration;

/**
 * A subject in any language: a shell command that speaks the pipe protocol. What it claims is known once it has been
 * provisioned. A test class may extend it and implement contracts.
 */
public class CommandFixture implements Fixture {
    private final String command;
    private final Duration timeout;
    private Hello hello = Hello.NONE;
    private Duration firstStart = Duration.ZERO;

    public CommandFixture(String command) {
        this(command, Settings.DEFAULT.timeout());
    }

    /** @param timeout as in the check's settings; the first start, which may compile, gets twice as long */
    public CommandFixture(String command, Duration timeout) {
        this.command = command;
        this.timeout = timeout;
    }

    @Override
    public Storage provision(Storage storage) {
        long start = System.nanoTime();
        try {
            Pipe pipe = start(storage, timeout.multipliedBy(2));
            firstStart = Duration.ofNanos(System.nanoTime() - start);
            // Whether it exits in time is for a rule to judge.
            pipe.close(Duration.ofSeconds(2));
            pipe.hello().requireKnownNames();
            hello = pipe.hello();
            return storage;
        } catch (PipeException | CannotRunException e) {
            release(storage);
            throw new CannotRunException(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public Claims claims() {
        return hello.claims();
    }

    /** Processes that may share a storage may also be on several. The kit and a process take turns, and both wait for syncs. */
    @Override
    public int storagesAtOnce() {
        return claims().has(Capability.MULTI_PROCESS) ? 3 : 1;
    }

    @Override
    public void release(Storage storage) {
        // Ends what the command's processes have left running, such as a server.
        ProcessTree.killHeirs(ProcessTree.STORAGE_VARIABLE, storage.directory().toString());
    }

    public Hello hello() {
        return hello;
    }

    /** How long the command took to greet, which later starts may take again without being called a hang. */
    public Duration firstStart() {
        return firstStart;
    }

    /** Starts one more process on the storage. */
    public Pipe start(Storage storage, Duration patience) {
        var shell = new ProcessBuilder(BackendCommands.shell(command));
        shell.environment()
                .put(ProcessTree.STORAGE_VARIABLE, storage.directory().toString());
        return Pipe.start(shell, JsonObject.EMPTY, patience);
    }
}
