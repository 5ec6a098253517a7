package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of one turn. Sends that repeat its request id belong to it. */
final class TurnRecord {
    static final int NEVER = Integer.MAX_VALUE;

    /** A runtime may stop a turn that has called the model so often. */
    static final int LEAST_STEP_LIMIT = 5;

    /** A window holds ten messages or more, of which one may be a system prompt. */
    static final int LEAST_WINDOW = 9;

    final SessionRecord session;
    final String prompt;
    final @Nullable String requestId;
    final int sentAt;
    final List<ModelStep> exchanges = new ArrayList<>();

    /** The other turns of its session that were open at some time while it was. */
    final List<TurnRecord> rivals = new ArrayList<>();

    /** The model calls and tools under way, by the position of their beginning. */
    final Set<Integer> work = new HashSet<>();

    TurnLeg leg = new TurnLeg(this, Fact.Question.NONE, null);
    Via via;
    int sends = 1;

    @Nullable
    String turnId;

    /** The earlier turn whose request id it came with, although it is another prompt or session. */
    @Nullable
    TurnRecord reuses;

    Fact.@Nullable Told ending;
    int endedAt = NEVER;

    /** A cancel was asked for while it was open. */
    boolean cancelAsked;

    /** The work that was held when a cancel came that must end the turn; empty without such a cancel. */
    Set<Integer> stopped = Set.of();

    boolean stopAcknowledged;

    /** It was waiting, and a later turn has called the model. */
    boolean replaced;

    boolean killed;

    /** It grew so long that a window dropped its prompt, after which the scripted model no longer knows it. */
    boolean outgrewWindow;

    /** Its request id came again after it had failed, and a runtime may then try it anew. */
    boolean retried;

    /** A delete of its session is under way, or has overlapped its start. */
    boolean doomed;

    int erasedAt = NEVER;

    TurnRecord(SessionRecord session, Fact.Sent sent, int at) {
        this.session = session;
        prompt = sent.prompt();
        requestId = sent.requestId();
        via = sent.via();
        sentAt = at;
    }

    boolean isOpen() {
        return ending == null && !killed && !replaced && !isErased();
    }

    boolean isErased() {
        return erasedAt != NEVER;
    }

    boolean isWaiting() {
        return isOpen() && leg.call != null && leg.callersWaiting == 0;
    }

    boolean isCompleted() {
        return ending != null && ending.outcome() == Outcome.COMPLETED && !exchanges.isEmpty();
    }

    /** Whether its caller was turned away, or given another turn's result, before anything ran. */
    boolean neverBegan() {
        return ending != null && exchanges.isEmpty() && !cancelAsked && (ending.mayBeRefusal() || reuses != null);
    }

    /** Whether it may have been played more than once, or not to its end, without a caller seeing that. */
    boolean isUncertain() {
        return killed || retried || outgrewWindow;
    }

    /** When it last called the model. Completed turns must form a line in this order. */
    int place() {
        return exchanges.isEmpty() ? sentAt : lastExchange().at;
    }

    ModelStep lastExchange() {
        return exchanges.get(exchanges.size() - 1);
    }

    boolean hasFinalReply() {
        return !exchanges.isEmpty() && lastExchange().isFinal();
    }

    /** For each step, the latest reply that the model gave. */
    List<ModelStep> path() {
        var byStep = new TreeMap<Integer, ModelStep>();
        exchanges.stream().filter(ModelStep::hasReply).forEach(exchange -> byStep.put(exchange.step, exchange));
        return List.copyOf(byStep.values());
    }

    Stream<ModelStep.AskedCall> calls() {
        return exchanges.stream().flatMap(exchange -> exchange.calls.stream());
    }

    /** Whether the text is its last reply, after any of its earlier ones. */
    boolean isAnsweredBy(String text) {
        List<ModelStep> path = path();
        String last = lastExchange().text();
        if (!text.endsWith(last)) {
            return false;
        }
        String rest = text.substring(0, text.length() - last.length()).strip();
        for (ModelStep earlier : path.subList(0, path.size() - 1)) {
            String said = earlier.text().strip();
            rest = rest.startsWith(said) ? rest.substring(said.length()).strip() : rest;
        }
        return rest.isEmpty();
    }

    /** The endings that what has happened to it can account for. */
    Set<Outcome> possibleOutcomes() {
        Set<Outcome> possible = EnumSet.noneOf(Outcome.class);
        boolean outrun = rivals.stream().anyMatch(rival -> !rival.neverBegan());
        if (hasFinalReply()
                || outgrewWindow
                || (isUncertain() && exchanges.stream().anyMatch(ModelStep::isFinal))) {
            possible.add(Outcome.COMPLETED);
        }
        if (cancelAsked || isUncertain() || doomed || outrun) {
            possible.addAll(List.of(Outcome.CANCELLED, Outcome.FAILED, Outcome.INCOMPLETE));
        }
        if (calls().anyMatch(ModelStep.AskedCall::isDenied)) {
            possible.addAll(EnumSet.complementOf(EnumSet.of(Outcome.COMPLETED, Outcome.WAITING)));
        }
        if (leg.call != null && outrun) {
            possible.add(Outcome.DENIED);
        }
        if (exchanges.isEmpty() ? mayBeTurnedAway() : hasMetAFailure()) {
            possible.addAll(List.of(Outcome.FAILED, Outcome.INCOMPLETE));
        }
        return possible;
    }

    private boolean mayBeTurnedAway() {
        return leg.contended || !rivals.isEmpty() || reuses != null || session.mayRefuse(this);
    }

    private boolean hasMetAFailure() {
        ModelStep last = lastExchange();
        return last.isUnusable()
                || last.calls.stream().anyMatch(call -> call.failed)
                || (last.step + 1 >= LEAST_STEP_LIMIT && !last.calls.isEmpty());
    }

    /** The most messages that it can take up in a history. */
    long messages() {
        return sends + exchanges.size() + calls().count() + (isCompleted() ? 0 : 1);
    }

    long characters() {
        return prompt.length()
                + exchanges.stream()
                        .mapToLong(exchange -> exchange.text().length())
                        .sum();
    }

    @Override
    public String toString() {
        return "the turn " + Show.text(prompt);
    }
}
