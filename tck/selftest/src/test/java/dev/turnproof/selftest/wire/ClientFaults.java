package dev.turnproof.selftest.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.sse.SseEvent;
import dev.turnproof.tck.http.subject.ReferenceServer;
import dev.turnproof.tck.http.subject.ServerFixture;
import dev.turnproof.tck.http.subject.WireClient;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

/** Clients that misread a stream or recover wrongly. */
final class ClientFaults {

    private ClientFaults() {}

    static List<WireFault> all() {
        return List.of(
                fault(
                        "each network chunk is decoded alone",
                        "WIRE-50",
                        "changed: event.payload.text",
                        () -> new PlainClient() {
                            @Override
                            void onChunk(byte[] chunk) {
                                super.onChunk(new String(chunk, UTF_8).getBytes(UTF_8));
                            }
                        }),
                fault(
                        "lines break at more than CR and LF",
                        "WIRE-51",
                        "failed in following .*JsonException",
                        () -> new PlainClient() {
                            @Override
                            void onChunk(byte[] chunk) {
                                super.onChunk(new String(chunk, UTF_8)
                                        .replaceAll("\\R", "\n")
                                        .getBytes(UTF_8));
                            }
                        }),
                fault(
                        "each data line is an event",
                        "WIRE-52",
                        "failed in following .*JsonException",
                        () -> new PlainClient() {
                            @Override
                            void onFrame(SseEvent frame) {
                                frame.data()
                                        .lines()
                                        .forEach(line -> super.onFrame(new SseEvent(frame.type(), line, "")));
                            }
                        }),
                fault("one unknown event type fails everything", "WIRE-53", "unknown type", () -> new PlainClient() {
                    @Override
                    void apply(RunEvent event) {
                        if (event.payload() instanceof Payload.Unknown) {
                            throw new IllegalStateException("unknown type");
                        }
                        super.apply(event);
                    }
                }),
                fault(
                        "the end of the stream is the end of the run",
                        "WIRE-60",
                        "never got event 2",
                        () -> new PlainClient() {
                            @Override
                            void onEndOfStream() {
                                over = true;
                            }
                        }),
                fault(
                        "a cut line is read as a whole one",
                        "WIRE-61",
                        "failed in following .*JsonException",
                        () -> new PlainClient() {
                            @Override
                            void onBrokenConnection() {
                                onChunk("\n\n".getBytes(UTF_8));
                            }
                        }),
                fault("repeats are applied", "WIRE-62", "got event 1 .* twice", () -> new PlainClient() {
                    @Override
                    void onEvent(RunEvent event) {
                        apply(event);
                    }
                }),
                fault("gaps are skipped", "WIRE-63", "never got event 2", () -> new PlainClient() {
                    @Override
                    void onEvent(RunEvent event) {
                        cursor = Math.max(cursor, event.seq() - 1);
                        super.onEvent(event);
                    }
                }),
                fault("stream.done ends the run", "WIRE-64", "never got event 2", () -> new PlainClient() {
                    @Override
                    void onFrame(SseEvent frame) {
                        super.onFrame(frame);
                        over |= frame.type().equals("stream.done");
                    }
                }),
                fault("stream.error ends the run", "WIRE-64", "never got event 3", () -> new PlainClient() {
                    @Override
                    void onFrame(SseEvent frame) {
                        super.onFrame(frame);
                        over |= frame.type().equals("stream.error");
                    }
                }),
                fault(
                        "recovery waits for a marker that cancel never writes",
                        "WIRE-65",
                        "was still following",
                        () -> new PlainClient() {
                            @Override
                            void apply(RunEvent event) {
                                super.apply(event);
                                over = event.type().equals("run.completed");
                            }
                        }),
                fault(
                        "with one cursor, a late event of the run before is applied again",
                        "WIRE-66",
                        "got event 2 .* twice",
                        () -> new PlainClient() {
                            @Override
                            void onEvent(RunEvent event) {
                                if (event.seq() == cursor + 1) {
                                    apply(event);
                                }
                            }
                        }),
                fault("the cursor of one run filters the next", "WIRE-66", "status 409", () -> new PlainClient() {
                    @Override
                    void apply(RunEvent event) {
                        super.apply(event);
                        cursor = event.seq();
                    }
                }),
                fault(
                        "a silent connection is trusted for ever",
                        "WIRE-67",
                        "was still following",
                        () -> new PlainClient() {
                            @Override
                            Duration silence(Server server) {
                                return Duration.ofDays(1);
                            }
                        }),
                fault("any error status ends the recovery", "WIRE-68", "never got event 1", () -> new PlainClient() {
                    @Override
                    void onStatus(int status) {
                        over = true;
                    }
                }),
                fault("each attempt has its own request id", "WIRE-69", "2 turns, not 1", () -> new PlainClient() {
                    @Override
                    String idForRetry(String requestId) {
                        return UUID.randomUUID().toString();
                    }
                }));
    }

    private static WireFault fault(String name, String rule, String symptom, Supplier<WireClient> client) {
        return new WireFault(name, rule, symptom, serverWith(client));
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
