package dev.turnproof.selftest.runtime;

import static dev.turnproof.selftest.runtime.RuntimeFaults.fault;
import static dev.turnproof.selftest.runtime.RuntimeFaults.layered;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.engine.subscription.RunListener;
import dev.turnproof.engine.subscription.Subscription;
import dev.turnproof.selftest.fault.Fault;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/** Engines that fail those who follow a run, or are harmed by them. */
final class EngineSubscriberFaults {
    static final List<Fault> ALL = List.of(
            liveOnly(),
            sendsBeforeStoring(),
            stalledReader(),
            livesInItsConnection(),
            abortsTheLastWrite(),
            closesQueuesFirst());

    private EngineSubscriberFaults() {}

    private static Fault liveOnly() {
        return layered("a subscription gets only what comes after it", real -> new Layer(real) {
                    @Override
                    public Subscription subscribe(RunRef run, long afterSeq, RunListener listener) {
                        return super.subscribe(run, events(run, 0, 1).lastSeq(), listener);
                    }
                })
                .from("agentscope-ai/agentscope#2124")
                .caughtBy("REPLAY-202", "a subscriber's events");
    }

    private static Fault sendsBeforeStoring() {
        return fault("deltas are sent before they are stored", () -> new SoundEngine.Live() {

                    @Override
                    ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
                        Consumer<String> send = delta ->
                                host.observe(new RunEvent("s", "r", 2, Instant.now(), new Payload.MessageDelta(delta)));
                        return super.generate(request, send.andThen(deltas), cancellation);
                    }
                })
                .from("BodySense")
                .caughtBy("REPLAY-203", "what the host saw")
                .caughtBy("REPLAY-206", "the host's activity");
    }

    private static Fault stalledReader() {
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
                .hanging(RuntimeFaults.BRIEF)
                .caughtBy("REPLAY-204", "never told");
    }

    private static Fault livesInItsConnection() {
        return cancelledOnLeaving("a dropped connection cancels the run", "tool.started")
                .from("google/adk-python#6924");
    }

    private static Fault abortsTheLastWrite() {
        return cancelledOnLeaving("a dropped connection cancels the write of the final state", "message.delta")
                .from("kagent-dev/kagent#2447");
    }

    private static Fault cancelledOnLeaving(String defect, String after) {
        return layered(defect, real -> new Layer(real) {
                    @Override
                    public Subscription subscribe(RunRef run, long afterSeq, RunListener listener) {
                        Subscription subscription = super.subscribe(run, afterSeq, listener);
                        return new Subscription() {
                            @Override
                            public void close() {
                                subscription.close();
                                Seams.dawdle();
                                if (events(run, 0, Limits.EVENT_PAGE).events().stream()
                                        .anyMatch(event -> event.type().equals(after))) {
                                    cancel(run);
                                }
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
                .caughtBy("REPLAY-205", "but was: cancelled")
                .dependingOnTiming();
    }

    private static Fault closesQueuesFirst() {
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
