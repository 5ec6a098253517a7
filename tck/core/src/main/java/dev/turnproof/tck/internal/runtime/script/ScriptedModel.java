package dev.turnproof.tck.internal.runtime.script;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;

import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A model that follows a script and records its calls. It picks a reply from the request alone, by the last user
 * message and the number of assistant messages after it, so a retry, a restart or a concurrent turn gets the reply that
 * was meant for it. Past the script, and for any other prompt, it answers {@link #replyTo}.
 */
public final class ScriptedModel implements Model {
    public static final String NAME = "scripted";
    public static final String SUMMARY = "A summary of the earlier conversation.";

    /** Ends a runtime's loop that would otherwise ask for the same step for ever. */
    private static final int MOST_ATTEMPTS = 200;

    /** Ends it sooner for a runtime that joins a turn's replies, and so never reaches the next step. */
    private static final int MOST_EQUAL_CALLS = 8;

    private final Map<String, List<Reply>> scripts = new HashMap<>();
    private final Map<List<Object>, Integer> attempts = new HashMap<>();
    private final List<ModelCall> calls = new ArrayList<>();
    private volatile Reply summary = reply().text(SUMMARY);
    private volatile StreamShape shape = StreamShape.PLAIN;
    private volatile int contextWindow = DEFAULT_CONTEXT_WINDOW;

    /** The text that an unscripted prompt gets. */
    public static String replyTo(String prompt) {
        return "re: " + prompt;
    }

    /** Scripts the steps of any turn with this prompt, in order. */
    public synchronized void on(String prompt, Reply... steps) {
        scripts.put(prompt, List.of(steps));
    }

    /** Scripts the calls that sum up history for compaction. */
    public void onSummary(Reply reply) {
        summary = reply;
    }

    /** How each reply arrives that has no shape of its own. */
    public void setShape(StreamShape shape) {
        this.shape = shape;
    }

    public void setContextWindow(int tokens) {
        contextWindow = tokens;
    }

    @Override
    public int contextWindow(String modelName) {
        return contextWindow;
    }

    /** Every call so far, in order of arrival. */
    public synchronized List<ModelCall> calls() {
        return List.copyOf(calls);
    }

    /** The calls so far of turns with this prompt. */
    public List<ModelCall> calls(String prompt) {
        return calls().stream()
                .filter(call -> !call.isSummary() && call.prompt().equals(prompt))
                .toList();
    }

    @Override
    public ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
        ModelCall call = ModelCall.of(request, ReplyListener.CURRENT.get().whyReasoningIsOptional());
        int attempt = record(call);
        if (attempt > MOST_ATTEMPTS) {
            throw new ModelException(ModelFailure.REQUEST, "the same step was asked for " + attempt + " times");
        }
        if (call.mostEqualCalls() > MOST_EQUAL_CALLS) {
            throw new ModelException(ModelFailure.REQUEST, "the replies of several steps were joined into one message");
        }
        return replyFor(call).shaped(shape).play(attempt > 1, deltas, cancellation);
    }

    private synchronized int record(ModelCall call) {
        calls.add(call);
        return attempts.merge(List.of(call.isSummary(), call.prompt(), call.step()), 1, Integer::sum);
    }

    private synchronized Reply replyFor(ModelCall call) {
        if (call.isSummary()) {
            return summary;
        }
        List<Reply> steps = scripts.getOrDefault(call.prompt(), List.of());
        return call.step() < steps.size() ? steps.get(call.step()) : reply().text(replyTo(call.prompt()));
    }
}
