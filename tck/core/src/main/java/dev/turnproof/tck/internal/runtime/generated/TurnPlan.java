package dev.turnproof.tck.internal.runtime.generated;

import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.Reply;
import dev.turnproof.tck.internal.runtime.script.StreamShape;
import dev.turnproof.tck.internal.runtime.stage.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A generated turn. All of its texts carry its mark, so that each is known wherever it turns up.
 *
 * @param text goes into its prompt, its replies and, unless it is long, its queries
 * @param reusesIds whether each reply numbers its calls from 0, as some providers do
 */
record TurnPlan(int number, List<PlannedReply> replies, String text, StreamShape shape, boolean reusesIds) {
    private static final int LONG = 200;

    static TurnPlan plain(int number) {
        return new TurnPlan(number, List.of(PlannedReply.TEXT), "", StreamShape.PLAIN, false);
    }

    TurnPlan withReplies(List<PlannedReply> others) {
        return new TurnPlan(number, List.copyOf(others), text, shape, reusesIds);
    }

    TurnPlan withText(String other) {
        return new TurnPlan(number, replies, other, shape, reusesIds);
    }

    TurnPlan withShape(StreamShape other) {
        return new TurnPlan(number, replies, text, other, reusesIds);
    }

    TurnPlan reusingIds(boolean reuses) {
        return new TurnPlan(number, replies, text, shape, reuses);
    }

    String prompt() {
        return shortText() + Dialogue.mark(number) + text;
    }

    /** In two pieces, between which it can be held. */
    List<String> said(int step) {
        return List.of(shortText() + "Reply " + (step + 1) + " to ", Dialogue.mark(number) + "." + text);
    }

    String query(int step, int call) {
        return Dialogue.mark(number) + shortText() + "/" + (step + 1) + (char) ('a' + call);
    }

    private String shortText() {
        return text.length() < LONG ? text : "";
    }

    /** Scripts the model and the tools, and gives the holds. */
    List<Hold> load(Script script) {
        var holds = new ArrayList<Hold>();
        Reply[] steps = new Reply[replies.size()];
        for (int step = 0; step < steps.length; step++) {
            PlannedReply planned = replies.get(step);
            Reply reply = planned.hasText() ? Reply.reply().text(said(step).get(0)) : Reply.reply();
            if (planned.held() == PlannedReply.Held.IN_TEXT) {
                holds.add(script.hold());
                reply = reply.hold(holds.get(holds.size() - 1));
            }
            reply = planned.hasText() ? reply.text(said(step).get(1)) : reply;
            for (int call = 0; call < planned.calls().size(); call++) {
                reply = reply.call(planned.calls().get(call), query(step, call));
            }
            reply = reusesIds ? reply.numberingCalls() : reply;
            if (planned.heldCall() >= 0) {
                holds.add(script.holdTool(query(step, planned.heldCall())));
            }
            if (planned.failingCall() >= 0) {
                script.tools().fail(query(step, planned.failingCall()));
            }
            steps[step] = ending(reply.shaped(shapeOf(planned)), planned.mishap());
        }
        script.model().on(prompt(), steps);
        return holds;
    }

    StreamShape shapeOf(PlannedReply reply) {
        return switch (reply.mishap()) {
            case BROKEN_OFF -> StreamShape.BROKEN_OFF;
            case FAILS_ONCE -> StreamShape.FAILS_ONCE;
            case BREAKS_ONCE -> StreamShape.BREAKS_ONCE;
            default -> shape;
        };
    }

    private static Reply ending(Reply reply, PlannedReply.Mishap mishap) {
        return switch (mishap) {
            case REFUSED -> Reply.reply().fail(ModelFailure.AUTHENTICATION);
            case ERROR_MIDWAY -> reply.fail(ModelFailure.REQUEST);
            case CUT_OFF -> reply.cutOff(FinishReason.LENGTH);
            // No client tries again after this refusal, so none spends its whole back-off.
            case BROKEN_OFF -> reply.thenOnRetry(Reply.reply().fail(ModelFailure.AUTHENTICATION));
            default -> reply;
        };
    }

    JsonObject toJson() {
        return JsonObject.EMPTY
                .with("number", number)
                .with("replies", JsonArray.of(replies, PlannedReply::toJson))
                .with("text", text)
                .with("shape", shape.name())
                .with("reusesIds", reusesIds);
    }

    static TurnPlan fromJson(JsonObject json) {
        return new TurnPlan(
                Math.toIntExact(json.integer("number")),
                json.array("replies").mapObjects(PlannedReply::fromJson),
                json.string("text"),
                StreamShape.valueOf(json.string("shape")),
                json.bool("reusesIds"));
    }

    @Override
    public String toString() {
        String script = replies.equals(List.of(PlannedReply.TEXT))
                ? ""
                : " [" + replies.stream().map(String::valueOf).collect(Collectors.joining(", ")) + "]";
        return Show.text(prompt()) + script;
    }
}
