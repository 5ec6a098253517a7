package dev.turnproof.selftest.runtime;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.api.run.Outcome.DENIED;
import static dev.turnproof.selftest.runtime.RuntimeFaults.fault;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Answer;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runtimes that report something other than what happened to a turn. */
final class OutcomeFaults {
    static final List<Fault> ALL = List.of(
            firstPiece(),
            apology(),
            endOfStream(),
            errorFrame(),
            twoEndings(),
            ignoresFinishReason(),
            emptyAnswer(),
            denialSucceeds(),
            recordSaysSuccess(),
            savesTwice(),
            lateApproval(),
            resumesFromTheStart());

    private OutcomeFaults() {}

    private static Fault firstPiece() {
        return fault("the result is the first piece of the reply", () -> new SoundRuntime() {
                    @Override
                    TurnEnd told(TurnEnd end) {
                        return new TurnEnd(end.outcome(), end.text().split(" ")[0], end.turnId(), end.questionId());
                    }
                })
                .caughtBy("TERM-101", "completed with \"One,\"");
    }

    private static Fault apology() {
        return swallowing("a refused model call becomes an apology", ModelFailure.AUTHENTICATION)
                .caughtBy("TERM-102", "came to: completed");
    }

    private static Fault endOfStream() {
        return swallowing("the end of the upstream stream counts as success", ModelFailure.TRANSPORT)
                .from("BodySense")
                .caughtBy("TERM-103", "came to: completed");
    }

    private static Fault errorFrame() {
        return swallowing("an error event is not recognised", ModelFailure.REQUEST)
                .from("agno-agi/agno#9487")
                .caughtBy("TERM-104", "came to: completed");
    }

    private static Fault twoEndings() {
        return fault("a completion follows the error", () -> new SoundRuntime() {
                    @Override
                    List<Activity> logged(List<Activity> events) {
                        return events.stream()
                                .flatMap(event -> event.kind() == Activity.Kind.ENDED
                                                && event.text().equals("failed")
                                        ? Stream.of(
                                                event,
                                                new Activity(
                                                        event.cursor() + "+",
                                                        event.turnId(),
                                                        event.kind(),
                                                        "completed"))
                                        : Stream.of(event))
                                .toList();
                    }
                })
                .from("langchain4j/langchain4j#2988")
                .caughtBy("TERM-103", "2 endings");
    }

    private static Fault ignoresFinishReason() {
        return fault("the finish reason is not read", () -> new SoundRuntime() {
                    @Override
                    ModelReply heard(ModelReply reply) {
                        return new ModelReply(reply.message(), FinishReason.STOP, null);
                    }
                })
                .from("BerriAI/litellm#37710")
                .caughtBy("TERM-105", "completed with \"Half\"")
                .caughtBy("TERM-106", "ran 1 time, not 0")
                .caughtBy("TERM-190", "Expected: an ending that is no success");
    }

    private static Fault emptyAnswer() {
        return fault("an empty reply is the answer", () -> new SoundRuntime() {
                    @Override
                    ModelReply heard(ModelReply reply) {
                        return reply.equals(ModelReply.text("")) ? ModelReply.text(" ") : reply;
                    }
                })
                .caughtBy("TERM-107", "came to: completed");
    }

    private static Fault denialSucceeds() {
        return fault("a denied approval ends as success", () -> new SoundRuntime() {
                    @Override
                    TurnEnd told(TurnEnd end) {
                        return end.outcome() == DENIED ? end.withOutcome(COMPLETED) : end;
                    }
                })
                .from("Heddle")
                .caughtBy("TERM-110", "last reply ends in the call of transfer");
    }

    private static Fault recordSaysSuccess() {
        return fault("every turn is recorded as completed", () -> new SoundRuntime() {
                    @Override
                    SavedSession saved(SavedSession session) {
                        return new SavedSession(
                                session.history(),
                                Collections.nCopies(session.outcomes().size(), COMPLETED));
                    }
                })
                .caughtBy("TERM-110", "[denied, completed], but the stored outcomes");
    }

    private static Fault savesTwice() {
        return fault("what was saved before a wait is saved again", () -> new SoundRuntime() {
                    @Override
                    SavedSession saved(SavedSession session) {
                        return new SavedSession(
                                session.history().stream()
                                        .flatMap(message -> Collections.nCopies(
                                                message.toolCalls().stream()
                                                                .anyMatch(call -> call.name()
                                                                        .equals("transfer"))
                                                        ? 2
                                                        : 1,
                                                message)
                                                .stream())
                                        .toList(),
                                session.outcomes());
                    }
                })
                .from("openai/openai-agents-js#702")
                .caughtBy("TERM-111", "\"call: transfer rent\" is surplus");
    }

    private static Fault lateApproval() {
        return fault("an approval runs the tool before it checks that the turn still waits", () -> new SoundRuntime() {
                    @Override
                    public TurnEnd answer(Scope scope, String id, String questionId, Answer answer) {
                        runBehindItsBack(
                                answer.equals(Answer.APPROVE) && !isBusy(scope, id) ? callsOf(scope, id) : List.of());
                        return super.answer(scope, id, questionId, answer);
                    }
                })
                .caughtBy("TERM-112", "without a valid approval");
    }

    private static Fault resumesFromTheStart() {
        return fault("a resumed turn runs its earlier tools again", () -> new SoundRuntime() {
                    @Override
                    public TurnEnd answer(Scope scope, String id, String questionId, Answer answer) {
                        runBehindItsBack(callsOf(scope, id).stream()
                                .filter(call -> call.name().equals("lookup"))
                                .toList());
                        return super.answer(scope, id, questionId, answer);
                    }
                })
                .caughtBy("TERM-113", "runs a second time");
    }

    private static Fault swallowing(String name, ModelFailure failure) {
        return fault(name, () -> new SoundRuntime() {
            @Override
            ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
                var said = new StringBuilder();
                try {
                    return super.generate(request, deltas.andThen(said::append), cancellation);
                } catch (ModelException e) {
                    if (e.failure() != failure) {
                        throw e;
                    }
                    return ModelReply.text(said.isEmpty() ? "Sorry." : said.toString());
                }
            }
        });
    }
}
