package dev.turnproof.selftest.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.sse.SseEvent;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.http.subject.ReferenceServer;
import dev.turnproof.tck.http.subject.ServerFixture;
import dev.turnproof.tck.http.subject.WireClient;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Clients that misread a stream or recover wrongly. */
final class ClientFaults {

    private ClientFaults() {}

    static List<Fault> all() {
        return List.of(
                Fault.of(
                                "each network chunk is decoded alone",
                                () -> serverWith(() -> new PlainClient() {
                                    @Override
                                    void onChunk(byte[] chunk) {
                                        super.onChunk(new String(chunk, UTF_8).getBytes(UTF_8));
                                    }
                                }))
                        .from("mastra-ai/mastra#20224")
                        .caughtBy("WIRE-50", "changed: event.payload.text")
                        .dependingOnTiming(),
                Fault.of(
                                "lines break at more than CR and LF",
                                () -> serverWith(() -> new PlainClient() {
                                    @Override
                                    void onChunk(byte[] chunk) {
                                        super.onChunk(new String(chunk, UTF_8)
                                                .replaceAll("\\R", "\n")
                                                .getBytes(UTF_8));
                                    }
                                }))
                        .from("langgenius/dify#39008")
                        .caughtBy("WIRE-51", Pattern.compile("failed in following .*JsonException")),
                Fault.of(
                                "each data line is an event",
                                () -> serverWith(() -> new PlainClient() {
                                    @Override
                                    void onFrame(SseEvent frame) {
                                        frame.data()
                                                .lines()
                                                .forEach(line -> super.onFrame(new SseEvent(frame.type(), line, "")));
                                    }
                                }))
                        .caughtBy("WIRE-52", Pattern.compile("failed in following .*JsonException")),
                Fault.of(
                                "one unknown event type fails everything",
                                () -> serverWith(() -> new PlainClient() {
                                    @Override
                                    void apply(RunEvent event) {
                                        if (event.payload() instanceof Payload.Unknown) {
                                            throw new IllegalStateException("unknown type");
                                        }
                                        super.apply(event);
                                    }
                                }))
                        .from("BodySense")
                        .caughtBy("WIRE-53", "unknown type"),
                Fault.of(
                                "the end of the stream is the end of the run",
                                () -> serverWith(() -> new PlainClient() {
                                    @Override
                                    void onEndOfStream() {
                                        over = true;
                                    }
                                }))
                        .caughtBy("WIRE-60", "never got event 2"),
                Fault.of(
                                "a cut line is read as a whole one",
                                () -> serverWith(() -> new PlainClient() {
                                    @Override
                                    void onBrokenConnection() {
                                        onChunk("\n\n".getBytes(UTF_8));
                                    }
                                }))
                        .caughtBy("WIRE-61", Pattern.compile("failed in following .*JsonException")),
                Fault.of(
                                "repeats are applied",
                                () -> serverWith(() -> new PlainClient() {
                                    @Override
                                    void onEvent(RunEvent event) {
                                        apply(event);
                                    }
                                }))
                        .caughtBy("WIRE-62", Pattern.compile("got event 1 .* twice")),
                Fault.of(
                                "gaps are skipped",
                                () -> serverWith(() -> new PlainClient() {
                                    @Override
                                    void onEvent(RunEvent event) {
                                        cursor = Math.max(cursor, event.seq() - 1);
                                        super.onEvent(event);
                                    }
                                }))
                        .from("BodySense")
                        .caughtBy("WIRE-63", "never got event 2"),
                Fault.of(
                                "stream.done ends the run",
                                () -> serverWith(() -> new PlainClient() {
                                    @Override
                                    void onFrame(SseEvent frame) {
                                        super.onFrame(frame);
                                        over |= frame.type().equals("stream.done");
                                    }
                                }))
                        .caughtBy("WIRE-64", "never got event 2"),
                Fault.of(
                                "stream.error ends the run",
                                () -> serverWith(() -> new PlainClient() {
                                    @Override
                                    void onFrame(SseEvent frame) {
                                        super.onFrame(frame);
                                        over |= frame.type().equals("stream.error");
                                    }
                                }))
                        .caughtBy("WIRE-64", "never got event 3"),
                Fault.of(
                                "recovery waits for a marker that cancel never writes",
                                () -> serverWith(() -> new PlainClient() {
                                    @Override
                                    void apply(RunEvent event) {
                                        super.apply(event);
                                        over = event.type().equals("run.completed");
                                    }
                                }))
                        .from("BodySense")
                        .caughtBy("WIRE-65", "was still following")
                        .hanging(Duration.ofSeconds(2)),
                Fault.of(
                                "with one cursor, a late event of the run before is applied again",
                                () -> serverWith(() -> new PlainClient() {
                                    @Override
                                    void onEvent(RunEvent event) {
                                        if (event.seq() == cursor + 1) {
                                            apply(event);
                                        }
                                    }
                                }))
                        .from("BodySense")
                        .caughtBy("WIRE-66", Pattern.compile("got event 2 .* twice")),
                Fault.of(
                                "the cursor of one run filters the next",
                                () -> serverWith(() -> new PlainClient() {
                                    @Override
                                    void apply(RunEvent event) {
                                        super.apply(event);
                                        cursor = event.seq();
                                    }
                                }))
                        .caughtBy("WIRE-66", "status 409"),
                Fault.of(
                                "a silent connection is trusted for ever",
                                () -> serverWith(() -> new PlainClient() {
                                    @Override
                                    Duration silence(Server server) {
                                        return Duration.ofDays(1);
                                    }
                                }))
                        .caughtBy("WIRE-67", "was still following")
                        .hanging(Duration.ofSeconds(2)),
                Fault.of(
                                "any error status ends the recovery",
                                () -> serverWith(() -> new PlainClient() {
                                    @Override
                                    void onStatus(int status) {
                                        over = true;
                                    }
                                }))
                        .caughtBy("WIRE-68", "never got event 1"),
                Fault.of(
                                "each attempt has its own request id",
                                () -> serverWith(() -> new PlainClient() {
                                    @Override
                                    String idForRetry(String requestId) {
                                        return UUID.randomUUID().toString();
                                    }
                                }))
                        .caughtBy("WIRE-69", "2 turns, not 1"));
    }

    static ServerFixture serverWith(Supplier<WireClient> client) {
        return new ReferenceServer() {
            @Override
            public WireClient client() {
                return client.get();
            }
        };
    }
}
