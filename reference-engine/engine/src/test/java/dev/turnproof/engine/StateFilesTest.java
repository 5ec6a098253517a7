package dev.turnproof.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class StateFilesTest extends Rig {

    private static final List<String> WITH_CONTENT =
            List.of("traces", "memory", "store/sessions", "store/events", "store/artifacts", "store/staging");

    @Test
    void otherUsersAreKeptOutOfNewAndExistingState(@TempDir Path state) throws IOException {
        try (Engine engine = Engine.builder(model).stateRoot(state).build()) {
            ScopedEngine scoped = engine.scope(SCOPE);
            scoped.turns().submit(scoped.sessions().create("s").id(), "call memory_save");
        }
        for (String folder : List.of("traces", "memory", "store")) {
            assertThat(permissions(state.resolve(folder))).as(folder).isEqualTo("rwx------");
        }
        for (String folder : WITH_CONTENT) {
            Files.setPosixFilePermissions(state.resolve(folder), PosixFilePermissions.fromString("rwxr-xr-x"));
        }

        Engine.builder(model).stateRoot(state).build().close();

        for (String folder : WITH_CONTENT) {
            assertThat(permissions(state.resolve(folder))).as(folder).isEqualTo("rwx------");
        }
    }

    @Test
    void groupThatMayWriteKeepsItsAccess(@TempDir Path state) throws IOException {
        Path traces = Files.createDirectory(state.resolve("traces"));
        Files.setPosixFilePermissions(traces, PosixFilePermissions.fromString("rwxrwxr-x"));

        start(builder().stateRoot(state)).turns().submit(ID, "go");

        assertThat(permissions(traces)).isEqualTo("rwxrwx---");
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
