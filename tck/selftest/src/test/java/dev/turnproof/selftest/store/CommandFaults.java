package dev.turnproof.selftest.store;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.pipe.CommandFixture;
import java.net.URI;
import java.nio.file.Path;

/** Commands that break the pipe protocol itself. */
final class CommandFaults {
    private CommandFaults() {}

    static void addTo(Faults faults) {
        faults.add("a command answers an unknown operation with a storage error")
                .caughtBy("WIRE-01", "-> storage expected: unsupported")
                .as(() -> command(TinyCommand.Flaw.WRONG_CODE));

        faults.add("a command crashes on an unknown operation")
                .caughtBy("WIRE-01", "no handler")
                .as(() -> command(TinyCommand.Flaw.CRASHES));

        faults.add("a command goes on after its input has ended")
                .hanging()
                .caughtBy("WIRE-02", "still running")
                .as(() -> command(TinyCommand.Flaw.LINGERS));

        faults.add("a command looks for its schema and then creates it")
                .caughtBy("WIRE-03", "FileAlreadyExistsException")
                .as(() -> command(TinyCommand.Flaw.LOOKS_AND_THEN_CREATES));

        faults.add("commands that start together each set up a store")
                .caughtBy("WIRE-04", "No order of these calls explains the marked answer")
                .as(() -> command(TinyCommand.Flaw.SETS_UP_ITS_OWN));
    }

    static Fixture command(TinyCommand.Flaw flaw) {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Path classes = Path.of(URI.create(TinyCommand.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        return new CommandFixture("\"%s\" -XX:TieredStopAtLevel=1 -cp \"%s\" %s %s"
                .formatted(java, classes, TinyCommand.class.getName(), flaw));
    }
}
