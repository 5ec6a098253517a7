package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the kit did or saw. A conversation is a list of these, and a fact's position is its time. One that ends
 * something has the position of its beginning as {@code of}.
 */
public sealed interface Fact {
    /** A session id as one scope uses it. The same id in a stranger's hands is another session. */
    record SessionKey(Scope scope, String id) {}

    /** @param toldAt the position at which a caller was given the id, or -1 */
    record Question(int toldAt, String id, boolean wantsText) {
        public static final Question NONE = new Question(-1, "", false);
    }

    record Created(SessionKey session) implements Fact {}

    record Sent(
            SessionKey session,
            Via via,
            String prompt,
            @Nullable String requestId) implements Fact {}

    record Answered(SessionKey session, Via via, Question question, Answer answer) implements Fact {}

    /** @param end absent if the send or answer threw */
    record Told(int of, @Nullable TurnEnd end, String error) implements Fact {
        /** It threw, or failed without naming a turn. */
        boolean mayBeRefusal() {
            return end == null || (end.outcome() == Outcome.FAILED && end.turnId() == null);
        }

        Outcome outcome() {
            return end == null ? Outcome.FAILED : end.outcome();
        }
    }

    /** @param patient whether the kit keeps a held turn held until the cancel has had its time */
    record CancelAsked(SessionKey session, Via via, boolean patient) implements Fact {}

    record DeleteAsked(SessionKey session) implements Fact {}

    /** The beginning of a read of the session or of its events. */
    record Looked(SessionKey session) implements Fact {}

    /** The end of a cancel or a delete. */
    record Acknowledged(int of) implements Fact {}

    /** The end of a cancel, a delete or a read that threw. */
    record Refused(int of, String error) implements Fact {}

    record Stored(int of, SavedSession saved) implements Fact {}

    record Replayed(int of, @Nullable String cursor, List<Activity> events) implements Fact {}

    record ModelAsked(List<Message> messages) implements Fact {}

    /**
     * @param reply absent if the model failed or the runtime hung up
     * @param failed whether the model failed
     */
    record ModelEnded(int of, @Nullable ModelReply reply, boolean failed) implements Fact {}

    record ToolBegan(String tool, String query) implements Fact {}

    /** @param failed whether the script made it throw; one that was stopped has neither returned nor failed */
    record ToolEnded(int of, boolean returned, boolean failed) implements Fact {}

    /** Every instance is about to be killed or closed. */
    record InstancesEnded() implements Fact {}
}
