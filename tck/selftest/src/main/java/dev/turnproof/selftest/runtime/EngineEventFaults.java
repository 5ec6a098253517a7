package dev.turnproof.selftest.runtime;

import static dev.turnproof.selftest.runtime.RuntimeFault.fault;
import static dev.turnproof.selftest.runtime.RuntimeFault.layered;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.engine.subscription.RunListener;
import dev.turnproof.engine.subscription.Subscription;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Engines that lose, invent or hold up events. */
final class EngineEventFaults {
    static final List<RuntimeFault> ALL = List.of(
            noLink(),
            reusedNumber(),
            liveOnly(),
            sendsBeforeStoring(),
            stalledReader(),
            livesInItsConnection(),
            closesQueuesFirst(),
            liveReports(),
            closedSetOfTypes(),
            emptyPages());

    private EngineEventFaults() {}

    private static RuntimeFault noLink() {
        return rewriting(
                        "the new run does not name the run before it",
                        event -> event.payload() instanceof Payload.RunResumed ? Layer.blanked(event) : event)
                .caughtBy("REPLAY-201", "the new run's events");
    }

    private static RuntimeFault reusedNumber() {
        return rewriting(
                        "two allocators reuse a number",
                        event -> event.terminal()
                                ? new RunEvent(
                                        event.sessionId(),
                                        event.runId(),
                                        event.seq() - 1,
                                        event.time(),
                                        event.payload())
                                : event)
                .from("BodySense")
                .caughtBy("HIST-210", "the numbers of a run's events");
    }

    private static RuntimeFault liveOnly() {
        return layered("a subscription gets only what comes after it", real -> new Layer(real) {
                    @Override
                    public Subscription subscribe(RunRef run, long afterSeq, RunListener listener) {
                        return super.subscribe(run, events(run, 0, 1).lastSeq(), listener);
                    }
                })
                .from("agentscope-ai/agentscope#2124")
                .caughtBy("REPLAY-202", "a subscriber's events");
    }

    private static RuntimeFault sendsBeforeStoring() {
        return fault("deltas are sent before they are stored", () -> new SoundEngine() {
                    private volatile Host live = Host.NONE;

                    @Override
                    public ScopedEngine scope(Scope scope) {
                        return new Layer(super.scope(scope)) {
                            @Override
                            TurnResult submit(Send send, Host host) {
                                live = host;
                                return super.submit(send, host);
                            }
                        };
                    }

                    @Override
                    ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
                        Consumer<String> send = delta ->
                                live.observe(new RunEvent("s", "r", 2, Instant.now(), new Payload.MessageDelta(delta)));
                        return super.generate(request, send.andThen(deltas), cancellation);
                    }
                })
                .from("BodySense")
                .caughtBy("REPLAY-203", "what the host saw")
                .caughtBy("REPLAY-206", "the host's activity");
    }

    private static RuntimeFault stalledReader() {
        return fault("a stalled reader stalls the run", () -> new SoundEngine() {
                    private final Object delivery = new Object();

                    @Override
                    public ScopedEngine scope(Scope scope) {
                        return new Layer(super.scope(scope)) {
                            @Override
                            public Subscription subscribe(RunRef run, long afterSeq, RunListener listener) {
                                return super.subscribe(run, afterSeq, passing(listener, events -> {
                                    synchronized (delivery) {
                                        listener.onEvents(events);
                                    }
                                }));
                            }
                        };
                    }

                    @Override
                    ModelReply heard(ModelReply reply) {
                        synchronized (delivery) {
                            return reply;
                        }
                    }
                })
                .from("BodySense")
                .hanging()
                .caughtBy("REPLAY-204", "never told");
    }

    private static RuntimeFault livesInItsConnection() {
        return layered("a dropped connection cancels the run", real -> new Layer(real) {
                    @Override
                    public Subscription subscribe(RunRef run, long afterSeq, RunListener listener) {
                        Subscription subscription = super.subscribe(run, afterSeq, listener);
                        return new Subscription() {

                            @Override
                            public void close() {
                                subscription.close();
                                cancel(run);
                            }

                            @Override
                            public void pause() {
                                subscription.pause();
                            }

                            @Override
                            public void resume() {
                                subscription.resume();
                            }
                        };
                    }
                })
                .from("google/adk-python#6924, kagent-dev/kagent#2447")
                .caughtBy("REPLAY-205", "but was: cancelled");
    }

    private static RuntimeFault closesQueuesFirst() {
        return layered("a cancel is stored after the subscribers have been closed", real -> new Layer(real) {
                    @Override
                    public Subscription subscribe(RunRef run, long afterSeq, RunListener listener) {
                        return super.subscribe(
                                run,
                                afterSeq,
                                passing(
                                        listener,
                                        events -> listener.onEvents(events.stream()
                                                .filter(event -> !event.type().equals("run.cancelled"))
                                                .toList())));
                    }
                })
                .from("a2aproject/a2a-python#1175")
                .caughtBy("TERM-211", "the subscriber's events");
    }

    private static RuntimeFault liveReports() {
        return rewriting(
                        "a tool's reports are not replayed",
                        event -> event.payload() instanceof Payload.Report ? Layer.blanked(event) : event)
                .caughtBy("REPLAY-207", "the reports in the view");
    }

    private static RuntimeFault closedSetOfTypes() {
        return rewriting("one unknown event type fails a whole page", event -> {
                    if (event.payload() instanceof Payload.Unknown) {
                        throw new JsonException("unknown type " + event.type());
                    }
                    return event;
                })
                .from("BodySense")
                .caughtBy("REPLAY-208", "unknown type");
    }

    private static RuntimeFault emptyPages() {
        return layered("a cursor past the end gets an empty page", real -> new Layer(real) {
                    @Override
                    public RunPage events(RunRef run, long afterSeq, int limit) {
                        return super.events(
                                run, Math.min(afterSeq, super.events(run, 0, 1).lastSeq()), limit);
                    }
                })
                .caughtBy("REPLAY-209", "Expected: cursor_ahead");
    }

    private static RuntimeFault rewriting(String name, UnaryOperator<RunEvent> change) {
        return layered(name, real -> new Layer(real) {
            @Override
            public RunPage events(RunRef run, long afterSeq, int limit) {
                return rewritten(super.events(run, afterSeq, limit), change);
            }
        });
    }

    private static RunListener passing(RunListener listener, Consumer<List<RunEvent>> delivery) {
        return new RunListener() {

            @Override
            public void onEvents(List<RunEvent> events) {
                delivery.accept(events);
            }

            @Override
            public void onEnd() {
                listener.onEnd();
            }
        };
    }
}
