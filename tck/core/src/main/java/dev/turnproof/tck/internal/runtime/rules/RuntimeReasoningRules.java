package dev.turnproof.tck.internal.runtime.rules;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static dev.turnproof.tck.runtime.TestTool.TRANSFER;

import dev.turnproof.api.run.Answer;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.probe.Chat;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.script.ModelCall;
import dev.turnproof.tck.internal.runtime.script.provider.Reasoning;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.runtime.Feature;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** What a provider hands over with a reply, and refuses the next request without. */
public interface RuntimeReasoningRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-150",
            text = "Opaque reasoning data that the provider demands back returns with each later request of its turn.",
            cause = "a reply that is rebuilt from its text and calls, for the next step or for storage",
            phase = Phase.RUNTIME,
            since = 2)
    default void reasoningDataReturns(RuntimeProbe probe) {
        probe.require(Feature.TOOLS);
        boolean waits = probe.has(Feature.APPROVALS);
        List<String> signatures = List.of(Reasoning.newSignature(), Reasoning.newSignature());
        probe.model()
                .on(
                        "think",
                        reply().call(LOOKUP, "rain").reasoned(signatures.get(0)),
                        reply().call(waits ? TRANSFER : LOOKUP, "rent").reasoned(signatures.get(1)));
        Chat chat = probe.newChat();
        chat.send("think");
        if (waits) {
            chat.answer(Answer.APPROVE);
        }

        for (ModelCall call : probe.model().calls("think")) {
            List<String> returned = call.history().stream()
                    .flatMap(message -> Reasoning.signatureOf(message).stream())
                    .toList();
            if (!returned.equals(signatures.stream().limit(call.step()).toList())) {
                call.whyReasoningIsOptional().ifPresent(why -> {
                    throw Undecided.notApplicable(why);
                });
                throw new Violation("After " + Show.count(call.step(), "signed call")
                        + ", the model was sent the reasoning data " + returned + ", which its provider refuses.");
            }
        }
        probe.expectToolRuns("rent", 1);
    }
}
