package dev.turnproof.selftest.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;

import dev.turnproof.tck.internal.projection.Vectors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PageReducerTest {
    private static final String AS_IT_IS = "reducer.reduce";
    private static final String SKIPPING_GAPS = """
            (turn, event) => reducer.reduce(
                { ...turn, cursors: new Map(turn.cursors).set(event.runId, event.seq - 1) }, event)""";

    @RegisterExtension
    final Page page = new Page();

    @Test
    void passesTheVectors() throws IOException {
        String published = Files.readString(Path.of("../vectors/projection.json"));
        page.openDemo();

        assertThat(failures(published, AS_IT_IS)).asInstanceOf(LIST).isEmpty();
        assertThat(failures(Vectors.json(7, 100), AS_IT_IS)).asInstanceOf(LIST).isEmpty();
        assertThat(failures(published, SKIPPING_GAPS).toString()).contains("REPLAY-513, a missing delta, step 2");
    }

    @Test
    void readsFramesWhereverTheyAreSplit() {
        page.openDemo();

        Object readings = page.driver.executeScript(
                """
                return import("/sse.js").then(async ({ frames }) => {
                  const bytes = new TextEncoder().encode(arguments[0]);
                  const readings = new Set();
                  for (let at = 0; at <= bytes.length; at++) {
                    const body = new ReadableStream({
                      start(out) { out.enqueue(bytes.slice(0, at)); out.enqueue(bytes.slice(at)); out.close(); },
                    });
                    const all = await Array.fromAsync(frames(body, () => {}));
                    readings.add(all.map(({ name, data }) => `${name}=${data}`).join("|"));
                  }
                  return [...readings];
                });""", ": hi\n\ndata: é\u2028\uD83D\uDE42\r\ndata:b\r\n\r\nevent: done\rdata: {}\r\rdata: cut\n");

        assertThat(readings).asInstanceOf(LIST).containsExactly("=é\u2028\uD83D\uDE42\nb|done={}");
    }

    private Object failures(String vectors, String reduce) throws IOException {
        try (InputStream runner = getClass().getResourceAsStream("run-vectors.js")) {
            String script = new String(runner.readAllBytes(), UTF_8).replace("export function", "function")
                    + """
                    return Promise.all([import("/events.js"), import("/reducer.js")]).then(([events, reducer]) =>
                        failures(JSON.parse(arguments[0]).cases, events.parseEvent, { ...reducer, reduce: %s }));
                    """.formatted(reduce);
            return page.driver.executeScript(script, vectors);
        }
    }
}
