package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.tck.internal.explorer.race.Lineup;
import dev.turnproof.tck.internal.explorer.race.Operation;
import dev.turnproof.tck.internal.explorer.race.Timelines;
import dev.turnproof.tck.internal.harness.check.Together;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Span;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.transcript.call.Call;
import dev.turnproof.tck.internal.transcript.call.Client;
import dev.turnproof.tck.internal.transcript.call.Reply;
import dev.turnproof.tck.transcript.Key;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Lanes that make their calls at the same moment, and what each got. */
final class Race {
    private final Case shared;
    private final List<List<Call>> plans;
    private final List<Operation<Call, Reply>> calls = Collections.synchronizedList(new ArrayList<>());

    /** @param plans the calls of each lane, of which there are no more than the lineup has */
    Race(Case shared, List<List<Call>> plans) {
        this.shared = shared;
        this.plans = plans;
        plans.forEach(plan -> plan.forEach(call -> shared.adopt(call.key())));
    }

    /** The lanes start together, and each then goes through all the races without waiting for the others. */
    @SuppressWarnings("ThreadPriorityCheck") // Waking a thread takes longer than a call on a store in memory.
    static void run(Lineup lineup, List<Race> races) {
        Race first = races.get(0);
        List<Client> clients = lineup.lanes().stream().map(first.shared::client).toList();
        var waiting = new AtomicInteger(first.plans.size());
        Together.run(first.plans.size(), lane -> {
            String name = lineup.lanes().get(lane).toString() + (lane + 1);
            waiting.decrementAndGet();
            while (waiting.get() > 0) {
                Thread.yield();
            }
            races.forEach(race -> race.plans.get(lane).forEach(call -> race.make(name, clients.get(lane), call)));
        });
    }

    boolean overlapped() {
        List<Operation<Call, Reply>> byStart = calls();
        return IntStream.range(1, byStart.size())
                .anyMatch(i -> byStart.get(i).start() < byStart.get(i - 1).end());
    }

    Reply make(String lane, Client client, Call call) {
        long start = System.nanoTime();
        Reply reply = shared.send(client, call);
        calls.add(new Operation<>(lane, call, reply, start, System.nanoTime()));
        return reply;
    }

    List<Operation<Call, Reply>> calls() {
        return calls.stream().sorted(Comparator.comparingLong(Operation::start)).toList();
    }

    /** The calls on one key as the checker takes them: a call that threw may or may not have happened. */
    List<Operation<Call, Reply>> outcomes(Key key) {
        return calls().stream()
                .filter(made -> made.call().key().equals(key))
                .map(made -> threw(made)
                        ? new Operation<Call, Reply>(made.lane(), made.call(), null, made.start(), made.end())
                        : made)
                .toList();
    }

    static boolean threw(Operation<Call, Reply> made) {
        Reply reply = made.reply();
        return reply == null || reply.isFailure();
    }

    Violation violation(Operation<Call, Reply> culprit, List<Operation<Call, Reply>> history, String problem) {
        // A reply is worded by its call, and the timeline hands over only one of the two.
        Map<Operation<Call, Reply>, Operation<String, String>> worded = new LinkedHashMap<>();
        history.forEach(made -> worded.put(made, word(made)));
        List<Span> timeline = Timelines.upTo(
                Objects.requireNonNull(worded.get(culprit)),
                List.copyOf(worded.values()),
                List.of(),
                call -> call,
                reply -> reply);
        return new Violation(Evidence.of(problem).withTimeline(timeline));
    }

    private Operation<String, String> word(Operation<Call, Reply> made) {
        Reply reply = made.reply();
        String observed = reply == null ? "an exception" : shared.wording().of(made.call(), reply);
        return new Operation<>(made.lane(), shared.wording().of(made.call()), observed, made.start(), made.end());
    }
}
