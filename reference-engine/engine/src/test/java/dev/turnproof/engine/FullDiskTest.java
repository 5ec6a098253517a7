package dev.turnproof.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The file store on a real file system of 4 MB, which a child JVM mounts for itself alone. */
@EnabledOnOs(OS.LINUX)
class FullDiskTest {

    private static final String MOUNT =
            "unshare -rm sh -c 'mount -t tmpfs -o size=4m none \"$0\" && exec \"$@\"' \"$@\"";

    @Test
    @Timeout(120)
    void listResetAndDeleteWorkAlsoAfterARestart(@TempDir Path folder) throws Exception {
        String disk = Files.createDirectory(folder.resolve("disk")).toString();
        assumeTrue(
                new ProcessBuilder("sh", "-c", MOUNT, "sh", disk, "true")
                                .start()
                                .waitFor()
                        == 0,
                "this user may not mount a file system");
        Path log = folder.resolve("log");
        Process child = new ProcessBuilder(
                        "sh",
                        "-c",
                        MOUNT,
                        "sh",
                        disk,
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        FullDiskTest.class.getName(),
                        disk)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            int status = child.waitFor();
            assertThat(status).as(Files.readString(log)).isZero();
        } finally {
            child.destroyForcibly();
        }
    }

    public static void main(String[] args) {
        Path disk = Path.of(args[0]);
        EngineBuilder builder = Engine.builder(new Puppet()).stateRoot(disk.resolve("state"));
        List<CatalogEntry> before;
        try (Engine engine = builder.build()) {
            ScopedEngine scoped = engine.scope(Rig.SCOPE);
            IntStream.range(0, 40)
                    .forEach(i -> scoped.turns()
                            .submit(scoped.sessions().create("s" + i).id(), "hello"));
            before = scoped.sessions().list();
            fill(disk);
            assertThatThrownBy(() -> scoped.sessions().create("n".repeat(60_000)))
                    .isInstanceOf(StorageException.class);
            fill(disk);
        }
        try (Engine engine = builder.build()) {
            engine.recover(Rig.SCOPE);
            Sessions sessions = engine.scope(Rig.SCOPE).sessions();
            CatalogPage first = sessions.page(CatalogQuery.first(25));
            assertThat(first.entries()).isEqualTo(before.subList(0, 25));
            assertThat(sessions.page(CatalogQuery.first(25).withCursor(first.nextCursor()))
                            .entries())
                    .isEqualTo(before.subList(25, 40));
            for (CatalogEntry entry : before) {
                fill(disk);
                assertThat(sessions.reset(entry.id()).messages()).isEmpty();
                fill(disk);
                sessions.delete(entry.id());
            }
            assertThat(sessions.list()).isEmpty();
        }
    }

    /** Takes every block that is free, as another program might. */
    private static void fill(Path disk) {
        assertThatThrownBy(() -> {
                    try (OutputStream out = Files.newOutputStream(
                            disk.resolve("filler"), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
                        while (true) {
                            out.write(new byte[4096]);
                        }
                    }
                })
                .isInstanceOf(IOException.class);
    }
}
