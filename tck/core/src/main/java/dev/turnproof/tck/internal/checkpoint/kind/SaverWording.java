package dev.turnproof.tck.internal.checkpoint.kind;

import dev.turnproof.tck.checkpoint.Bookmark;
import dev.turnproof.tck.checkpoint.SavedCheckpoint;
import dev.turnproof.tck.internal.checkpoint.call.SaverCall;
import dev.turnproof.tck.internal.checkpoint.call.SaverReply;
import dev.turnproof.tck.internal.explorer.plan.FreshNames;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.util.List;
import java.util.Objects;

/** Words a saver's calls and replies. */
final class SaverWording implements Wording<SaverCall, SaverReply> {
    private static final int MOST_IDS = 6;

    private final FreshNames shortened = FreshNames.shortened("name");

    @Override
    public String call(SaverCall call) {
        String thread = thread(call.thread().threadId());
        return switch (call.verb()) {
            case PUT -> "put " + checkpoint(call.written()) + " in " + thread;
            case REPLACE -> "replace " + call.target() + " by " + checkpoint(call.written()) + " in " + thread;
            case READ -> "get " + Objects.requireNonNullElse(call.target(), "the latest") + " of " + thread;
            case LIST, RELEASE -> call.verb() + " " + thread;
        };
    }

    private synchronized String thread(String threadId) {
        return "thread " + Show.text(shortened.apply(threadId));
    }

    private static String checkpoint(SavedCheckpoint checkpoint) {
        SavedCheckpoint plain = SaverCall.plain(checkpoint.id());
        return checkpoint.id()
                + (checkpoint.nodeId().equals(plain.nodeId()) ? "" : " after " + Show.text(checkpoint.nodeId()))
                + (checkpoint.nextNodeId().equals(plain.nextNodeId())
                        ? ""
                        : " before " + Show.text(checkpoint.nextNodeId()))
                + (checkpoint.state().equals(plain.state()) ? "" : " " + Show.json(checkpoint.state()));
    }

    @Override
    public String reply(SaverCall call, SaverReply reply) {
        Bookmark at = reply.bookmark();
        if (at != null) {
            if (!at.threadId().equals(call.thread().threadId())) {
                return "go on in " + thread(at.threadId());
            }
            return at.checkpointId() == null
                            || at.checkpointId().equals(call.written().id())
                    ? "ok"
                    : "go on from " + Show.text(at.checkpointId());
        }
        if (reply.error() != null) {
            return "an error";
        }
        List<String> ids = reply.ids();
        String first = Show.visible(String.join(", ", ids.subList(0, Math.min(ids.size(), MOST_IDS))));
        if (call.verb() == SaverCall.Verb.READ) {
            return ids.isEmpty() ? "nothing" : first;
        }
        return "[" + first + (ids.size() > MOST_IDS ? ", ... " + Show.number(ids.size()) + " in all]" : "]");
    }

    @Override
    public String area(SaverCall call) {
        return SaverView.PORT;
    }

    @Override
    public String verb(SaverCall call) {
        return call.verb().toString();
    }

    @Override
    public String scope(SaverCall call) {
        return call.thread().scope().id();
    }
}
