package dev.turnproof.selftest.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The protocols' own JavaScript clients hold a conversation with {@code serve}, and approve a call after a restart. */
class StockClientsTest {

    private static final String TOKEN = "0123456789abcdef";
    private static final List<String> CLIENTS = List.of("ag-ui.js", "a2a.js");

    @Test
    void bothHoldAConversationAcrossARestart(@TempDir Path folder) throws IOException {
        assumeTrue(Files.isDirectory(Path.of("../../node_modules/@ag-ui")), "run \"npm ci\" at the root first");
        Files.writeString(folder.resolve("tokens.txt"), TOKEN + " acme\n");

        for (String phase : List.of("before", "after")) {
            try (Child server = Child.turnproof(folder, "serve --port 0 --tokens tokens.txt")) {
                var running = new LinkedHashMap<Path, Process>();
                try {
                    for (String client : CLIENTS) {
                        Path output = folder.resolve(client + ".txt");
                        String script =
                                Path.of("src/test/js", client).toAbsolutePath().toString();
                        running.put(
                                output,
                                new ProcessBuilder(
                                                "node",
                                                script,
                                                phase,
                                                server.uri().toString(),
                                                TOKEN)
                                        .directory(folder.toFile())
                                        .redirectErrorStream(true)
                                        .redirectOutput(output.toFile())
                                        .start());
                    }
                    for (var client : running.entrySet()) {
                        int status = client.getValue()
                                .onExit()
                                .orTimeout(2, TimeUnit.MINUTES)
                                .join()
                                .exitValue();
                        // The AG-UI client warns of whatever it has to strip from an event.
                        assertThat(Files.readString(client.getKey()))
                                .as(server.output())
                                .isEmpty();
                        assertThat(status).isZero();
                    }
                } finally {
                    running.values().forEach(Process::destroyForcibly);
                }
            }
        }
    }
}
