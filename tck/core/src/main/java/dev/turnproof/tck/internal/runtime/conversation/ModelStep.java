package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.api.run.Answer;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.runtime.TestTool;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of the model for a turn, and what became of the tool calls in its reply. */
final class ModelStep {
    /** A tool call that the model made. */
    static final class AskedCall {
        final ModelStep exchange;
        final String id;
        final String tool;
        final String query;
        int runs;
        boolean returned;
        boolean failed;

        @Nullable
        TurnLeg pause;

        private AskedCall(ModelStep exchange, ToolCall call) {
            this.exchange = exchange;
            id = call.id();
            tool = call.name();
            query = TestTool.queryOf(call.arguments());
        }

        boolean is(TestTool kind) {
            return tool.equals(kind.toolName());
        }

        boolean needsAPerson() {
            return is(TestTool.TRANSFER) || is(TestTool.ASK_USER);
        }

        List<Answer> answers() {
            return pause == null ? List.of() : pause.answers;
        }

        boolean isDenied() {
            return runs == 0 && answers().contains(Answer.DENY);
        }

        @Override
        public String toString() {
            return "the call of " + tool + " with " + Show.text(query);
        }
    }

    final TurnRecord turn;
    final int at;
    final List<Message> request;

    /** How many replies of its turn the request shows. */
    final int step;

    final List<AskedCall> calls = new ArrayList<>();
    boolean failed;
    private @Nullable ModelReply reply;

    ModelStep(TurnRecord turn, int at, List<Message> request, int step) {
        this.turn = turn;
        this.at = at;
        this.request = request;
        this.step = step;
    }

    void end(Fact.ModelEnded ended) {
        reply = ended.reply();
        failed = ended.failed();
        if (reply != null) {
            reply.message().toolCalls().forEach(call -> calls.add(new AskedCall(this, call)));
        }
    }

    boolean hasReply() {
        return reply != null;
    }

    String text() {
        return reply == null ? "" : reply.message().text();
    }

    boolean isCutOff() {
        return reply != null && reply.finishReason().isCutOff();
    }

    /** Whether a runtime has reason to give up on this reply, or to ask again. */
    boolean isUnusable() {
        return failed || isCutOff() || (isFinal() && text().isBlank());
    }

    boolean isFinal() {
        return reply != null && !isCutOff() && calls.isEmpty();
    }
}
