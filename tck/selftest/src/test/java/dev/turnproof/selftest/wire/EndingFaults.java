package dev.turnproof.selftest.wire;

import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.tck.http.proxy.Request;
import dev.turnproof.tck.http.subject.ReferenceServer;
import dev.turnproof.tck.http.subject.ServerFixture;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.reference.ReferenceRuntime;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Servers that tell a reader the wrong ending, two endings or none. */
final class EndingFaults {

    private static final Payload COMPLETED = new Payload.RunCompleted();

    private EndingFaults() {}

    static List<WireFault> all() {
        return List.of(
                new WireFault(
                        "an error event is replaced by a normal finish",
                        "TERM-401",
                        "got run.completed, where one run.failed",
                        instead("run.failed", failed -> List.of(Front.changed(failed, failed.seq(), COMPLETED)))),
                new WireFault(
                        "a finish follows the error event",
                        "TERM-401",
                        "got run.failed and run.completed",
                        instead(
                                "run.failed",
                                failed -> List.of(failed, Front.changed(failed, failed.seq() + 1, COMPLETED)))),
                new WireFault(
                        "the end of the upstream stream is a normal stop",
                        "TERM-402",
                        "got run.completed",
                        aroundTheModel(call -> {
                            try {
                                return call.get();
                            } catch (ModelException e) {
                                return ModelReply.text("Half");
                            }
                        })),
                new WireFault(
                        "a reply cut by the token limit has the ordinary stop reason",
                        "TERM-403",
                        "got run.completed",
                        aroundTheModel(call -> new ModelReply(call.get().message(), FinishReason.STOP, null))),
                new WireFault(
                        "subscribers are closed before the cancel is stored",
                        "TERM-404",
                        "got no terminal event",
                        instead("run.cancelled", cancelled -> List.of())),
                new WireFault(
                        "the one notice of the end is lost, and readers never look at the log",
                        "TERM-404",
                        "not its end. The kit waited",
                        new Front(
                                Request::isStream,
                                (passage, server) -> passage.relayFrames(frame -> {
                                    if (frame.isSignal() || frame.event().terminal()) {
                                        passage.stall();
                                    }
                                    passage.write(frame);
                                }))),
                new WireFault(
                        "a cancel reports success although the run had completed",
                        "TERM-405",
                        "sender of the cancel got .* changed",
                        new Front(
                                request -> request.is("POST", "/cancel"),
                                (passage, server) -> passage.relayText(text -> {
                                    RunEvent ending = RunEvent.parse(text);
                                    return Front.changed(
                                                    ending, ending.seq(), new Payload.RunCancelled("cancelled_by_user"))
                                            .toJson()
                                            .toString();
                                }))),
                new WireFault(
                        "a dropped connection cancels the run",
                        "TERM-406",
                        "got run.cancelled",
                        new Front(Request::isStream, (passage, server) -> {
                            try {
                                passage.relay();
                            } catch (InterruptedException | IOException left) {
                                Thread.interrupted();
                                server.call("POST", passage.request().path().replace("/events", "/cancel"));
                            }
                        })));
    }

    private static Front instead(String type, Function<RunEvent, List<RunEvent>> sent) {
        return Front.changingEvents(event -> event.type().equals(type) ? sent.apply(event) : List.of(event));
    }

    private static ServerFixture aroundTheModel(Function<Supplier<ModelReply>, ModelReply> layer) {
        return new ReferenceServer() {
            @Override
            protected EngineBuilder engine(RuntimeSetup setup) {
                Model model = (request, deltas, cancellation) ->
                        layer.apply(() -> setup.model().generate(request, deltas, cancellation));
                return ReferenceRuntime.builder(model, setup.tools()).store(new MemoryStore());
            }
        };
    }
}
