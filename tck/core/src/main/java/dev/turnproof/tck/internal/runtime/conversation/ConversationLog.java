package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.tck.runtime.TestTool;
import dev.turnproof.tck.runtime.ToolRunner;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** The facts of one conversation as they happen. Any thread may add to it. */
public final class ConversationLog {
    private final ConversationState state = new ConversationState();

    /** Returns the fact's position. */
    public synchronized int add(Fact fact) {
        state.add(fact);
        return state.now();
    }

    public synchronized List<Fact> facts() {
        return List.copyOf(state.facts);
    }

    public synchronized int size() {
        return state.facts.size();
    }

    /** Those of the session that was touched last. */
    public synchronized Set<Circumstance> circumstances() {
        return Circumstance.in(state);
    }

    /** What the session last waited for, or what it waited for before that. */
    public synchronized Fact.Question question(Fact.SessionKey session, boolean earlier) {
        return earlier ? state.session(session).earlierQuestion : state.session(session).question;
    }

    /** The tool whose call the session waits on, as far as its callers know. */
    public synchronized Optional<String> awaitedTool(Fact.SessionKey session) {
        return state.session(session)
                .open()
                .filter(TurnRecord::isWaiting)
                .findFirst()
                .map(turn -> turn.leg.call)
                .map(call -> call.tool);
    }

    public synchronized long openTurns(Fact.SessionKey session) {
        return state.session(session).open().count();
    }

    /** Whether a cancel has come that must end the session's running turn. */
    public synchronized boolean mustEnd(Fact.SessionKey session) {
        return state.session(session).open().anyMatch(turn -> !turn.stopped.isEmpty());
    }

    public synchronized boolean exists(Fact.SessionKey session) {
        return state.session(session).exists;
    }

    /** Whether the session's latest turn is over and did not complete. */
    public synchronized boolean endsUnsuccessfully(Fact.SessionKey session) {
        List<TurnRecord> turns = state.session(session).turns;
        return !turns.isEmpty() && !turns.get(turns.size() - 1).isCompleted() && openTurns(session) == 0;
    }

    /** The model, with each of its calls recorded here. */
    public Model watch(Model model) {
        return new Model() {
            @Override
            public ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
                boolean isTurn = request.purpose() == ModelRequest.Purpose.TURN;
                int at = add(new Fact.ModelAsked(isTurn ? request.messages() : List.of()));
                try {
                    ModelReply reply = model.generate(request, deltas, cancellation);
                    add(new Fact.ModelEnded(at, reply, false));
                    return reply;
                } catch (RuntimeException e) {
                    add(new Fact.ModelEnded(at, null, e instanceof ModelException));
                    throw e;
                }
            }

            @Override
            public int contextWindow(String modelName) {
                return model.contextWindow(modelName);
            }
        };
    }

    /** The tools, with each of their runs recorded here. */
    public ToolRunner watch(ToolRunner tools) {
        return (tool, arguments, cancellation) -> {
            int at = add(new Fact.ToolBegan(tool, TestTool.queryOf(arguments)));
            try {
                String result = tools.run(tool, arguments, cancellation);
                add(new Fact.ToolEnded(at, true, false));
                return result;
            } catch (RuntimeException e) {
                add(new Fact.ToolEnded(at, false, !(e instanceof CancellationException)));
                throw e;
            }
        };
    }
}
