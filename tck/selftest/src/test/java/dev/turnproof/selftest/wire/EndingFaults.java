package dev.turnproof.selftest.wire;

import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.http.internal.proxy.ProxiedRequest;
import dev.turnproof.tck.http.subject.ReferenceServer;
import dev.turnproof.tck.http.subject.ServerFixture;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.reference.ReferenceRuntime;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Servers that tell a reader the wrong ending, two endings or none. */
final class EndingFaults {

    private static final Payload COMPLETED = new Payload.RunCompleted();

    private EndingFaults() {}

    static List<Fault> all() {
        return List.of(
                Fault.of(
                                "an error event is replaced by a normal finish",
                                () -> instead(
                                        "run.failed",
                                        failed -> List.of(Front.changed(failed, failed.seq(), COMPLETED))))
                        .from("agno-agi/agno#9487")
                        .caughtBy("TERM-401", "got run.completed, where one run.failed"),
                Fault.of(
                                "a finish follows the error event",
                                () -> instead(
                                        "run.failed",
                                        failed -> List.of(failed, Front.changed(failed, failed.seq() + 1, COMPLETED))))
                        .from("agentscope-ai/agentscope-java#2642")
                        .caughtBy("TERM-401", "got run.failed and run.completed"),
                Fault.of(
                                "the end of the upstream stream is a normal stop",
                                () -> aroundTheModel(call -> {
                                    try {
                                        return call.get();
                                    } catch (ModelException e) {
                                        return ModelReply.text("Half");
                                    }
                                }))
                        .from("NVIDIA/TensorRT-LLM#18289", "BodySense")
                        .caughtBy("TERM-402", "got run.completed"),
                Fault.of(
                                "a reply cut by the token limit has the ordinary stop reason",
                                () -> aroundTheModel(
                                        call -> new ModelReply(call.get().message(), FinishReason.STOP, null)))
                        .from("BerriAI/litellm#37710")
                        .caughtBy("TERM-403", "got run.completed"),
                Fault.of(
                                "subscribers are closed before the cancel is stored",
                                () -> instead("run.cancelled", cancelled -> List.of()))
                        .from("a2aproject/a2a-python#1175")
                        .caughtBy("TERM-404", "got no terminal event"),
                Fault.of(
                                "the one notice of the end is lost, and readers never look at the log",
                                () -> new Front(
                                        ProxiedRequest::isStream,
                                        (passage, server) -> passage.relayFrames(frame -> {
                                            if (frame.isSignal()
                                                    || frame.event().terminal()) {
                                                passage.stall();
                                            }
                                            passage.write(frame);
                                        })))
                        .from("vercel/resumable-stream#47")
                        .caughtBy("TERM-404", "not its end. The kit waited")
                        .hanging(Duration.ofSeconds(2)),
                Fault.of(
                                "a cancel reports success although the run had completed",
                                () -> new Front(
                                        request -> request.is("POST", "/cancel"),
                                        (passage, server) -> passage.relayText(text -> {
                                            RunEvent ending = RunEvent.parse(text);
                                            return Front.changed(
                                                            ending,
                                                            ending.seq(),
                                                            new Payload.RunCancelled("cancelled_by_user"))
                                                    .toJson()
                                                    .toString();
                                        })))
                        .caughtBy("TERM-405", Pattern.compile("sender of the cancel got .* changed")),
                Fault.of(
                                "a dropped connection cancels the run",
                                () -> new Front(ProxiedRequest::isStream, (passage, server) -> {
                                    try {
                                        passage.relay();
                                    } catch (InterruptedException | IOException left) {
                                        Thread.interrupted();
                                        server.call(
                                                "POST", passage.request().path().replace("/events", "/cancel"));
                                    }
                                }))
                        .from("google/adk-python#6924")
                        .caughtBy("TERM-406", "got run.cancelled")
                        .dependingOnTiming());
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
