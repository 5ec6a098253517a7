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
                .as(() -> command(Greeting.Flaw.WRONG_CODE));

        faults.add("a command crashes on an unknown operation")
                .caughtBy("WIRE-01", "no handler")
                .as(() -> command(Greeting.Flaw.CRASHES));

        faults.add("a command goes on after its input has ended")
                .hanging()
                .caughtBy("WIRE-02", "still running")
                .as(() -> command(Greeting.Flaw.LINGERS));
    }

    static Fixture command(Greeting.Flaw flaw) {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Path classes = Path.of(URI.create(Greeting.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        return new CommandFixture("\"%s\" -XX:TieredStopAtLevel=1 -cp \"%s\" %s %s"
                .formatted(java, classes, Greeting.class.getName(), flaw));
    }
}
