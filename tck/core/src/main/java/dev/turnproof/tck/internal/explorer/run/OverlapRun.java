package dev.turnproof.tck.internal.explorer.run;

import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Lane;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.spec.Bindings;
import dev.turnproof.tck.internal.explorer.spec.Driver;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.harness.check.Together;
import dev.turnproof.tck.internal.harness.check.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Plays one overlap: the lanes on threads of their own, and the disruption among them. */
final class OverlapRun<C, R> {
    private static final int MOST_REPEATED_CALLS = 60;
    private static final int MOST_CALLS_INTO_AN_OUTAGE = 600;
    private static final int MOST_HEAD_START_NANOS = 300_000;

    private final Trial trial;
    private final Spec<?, C, R> spec;
    private final Driver<C, R> driver;
    private final Wording<C, R> wording;
    private final CallSender<C, R> sender;
    private final Move.Overlap<C> overlap;
    private final Queue<Operation<C, R>> operations = new ConcurrentLinkedQueue<>();
    private final AtomicInteger unfinished = new AtomicInteger();
    private volatile boolean errorsAreUnknown;
    private volatile boolean struck;
    private volatile String note = "";
    private volatile long moment;

    OverlapRun(
            Trial trial,
            Spec<?, C, R> spec,
            Driver<C, R> driver,
            Wording<C, R> wording,
            CallSender<C, R> sender,
            Move.Overlap<C> overlap) {
        this.trial = trial;
        this.spec = spec;
        this.driver = driver;
        this.wording = wording;
        this.sender = sender;
        this.overlap = overlap;
    }

    /** @param duringOutage whether the backend is down already */
    Played<C, R> play(Bindings<C, R> bindings, boolean duringOutage) {
        errorsAreUnknown = duringOutage;
        var runners = new ArrayList<Runner>();
        for (Lane<C> lane : overlap.lanes()) {
            runners.add(new Runner(runners.size(), lane, driver.connect(lane.via()), bindings.copy()));
        }
        var work = new ArrayList<Runnable>(
                runners.stream().<Runnable>map(runner -> runner::run).toList());
        unfinished.set(
                (int) overlap.lanes().stream().filter(lane -> !lane.repeats()).count());
        overlap.disruption().ifPresent(disruption -> arm(disruption, runners.get(0), work));
        startTogether(work);

        var inOrder = new ArrayList<>(operations);
        inOrder.sort(Comparator.comparingLong(Operation::end));
        var serial = new ArrayList<Move<C>>();
        for (Operation<C, R> made : inOrder) {
            serial.add(new Move.Send<>(made.via(), bindings.unbind(made.call()), true));
            if (made.reply() != null) {
                bindings.learn(made.call(), made.reply());
            }
        }
        return new Played<>(overlap, inOrder, serial, note, moment);
    }

    private void arm(Disruption disruption, Runner first, List<Runnable> work) {
        if (disruption.kind() == Disruption.Kind.KILL) {
            work.set(0, () -> killDuring(first, disruption));
        } else if (disruption.kind().isSimulated()) {
            work.set(0, () -> rewindInto(first, disruption));
        } else {
            unfinished.incrementAndGet();
            work.add(() -> strikeBeside(disruption));
        }
    }

    /** In half of the runs the lanes start a little apart, to meet in other steps. */
    @SuppressWarnings("ThreadPriorityCheck") // Waking a thread takes longer than a call on a store in memory.
    private void startTogether(List<Runnable> work) {
        if (work.size() == 1) {
            work.get(0).run();
            return;
        }
        Random random = trial.random();
        long[] delays = random.longs(work.size(), 0, random.nextBoolean() ? 1 : MOST_HEAD_START_NANOS)
                .toArray();
        var waiting = new AtomicInteger(work.size());
        Together.run(work.size(), index -> {
            waiting.decrementAndGet();
            while (waiting.get() > 0) {
                Thread.yield();
            }
            for (long until = System.nanoTime() + delays[index]; System.nanoTime() - until < 0; ) {
                Thread.onSpinWait();
            }
            work.get(index).run();
        });
    }

    private void strikeBeside(Disruption disruption) {
        try {
            if (disruption.kind() == Disruption.Kind.CLOSE) {
                moment = System.nanoTime();
                note = driver.disrupt(disruption) + " and opened again";
                driver.connect(disruption.via());
            } else {
                errorsAreUnknown = true;
                moment = System.nanoTime();
                note = driver.disrupt(disruption);
            }
        } finally {
            unfinished.decrementAndGet();
        }
    }

    /** The first aimed call is a rehearsal, which shows how long such a call takes and which files it touches. */
    private void killDuring(Runner victim, Disruption kill) {
        List<C> calls = victim.lane.calls();
        String aim = wording.verb(calls.get(calls.size() - 1));
        long since = System.currentTimeMillis();
        KillTimer timer = null;
        long usual = Long.MAX_VALUE;
        Runnable strike = () -> {
            errorsAreUnknown = true;
            struck = true;
            moment = System.nanoTime();
            note = driver.disrupt(kill);
        };
        try {
            for (int i = 0; i < calls.size() && !struck; i++) {
                C call = calls.get(i);
                boolean aimed = wording.verb(call).equals(aim);
                long start = System.nanoTime();
                if (aimed && timer != null) {
                    timer.strike(() -> victim.make(call), usual, i < calls.size() - 1, strike);
                } else {
                    victim.make(call);
                }
                usual = aimed ? Math.min(usual, System.nanoTime() - start) : usual;
                if (aimed && timer == null) {
                    driver.aimAt(kill.via());
                    timer = new KillTimer(trial, since);
                }
            }
            if (!struck) {
                strike.run();
            }
        } finally {
            unfinished.decrementAndGet();
        }
    }

    private void rewindInto(Runner victim, Disruption disruption) {
        victim.run();
        var made = new ArrayList<>(operations);
        if (!made.isEmpty()) {
            made.add(made.remove(made.size() - 1).withReply(null));
        }
        operations.clear();
        operations.addAll(made);
        moment = System.nanoTime();
        note = driver.disrupt(disruption);
    }

    /** One lane, which knows only the replies that came before the overlap and its own. */
    private final class Runner {
        private final int index;
        private final Lane<C> lane;
        private final Function<C, R> instance;
        private final Bindings<C, R> bindings;
        private boolean cutOff;

        Runner(int index, Lane<C> lane, Function<C, R> instance, Bindings<C, R> bindings) {
            this.index = index;
            this.lane = lane;
            this.instance = instance;
            this.bindings = bindings;
        }

        void run() {
            List<C> calls = lane.calls();
            if (lane.repeats()) {
                boolean outage = overlap.disruption()
                        .filter(Disruption.STOP_BACKEND::equals)
                        .isPresent();
                int most = outage ? MOST_CALLS_INTO_AN_OUTAGE : MOST_REPEATED_CALLS;
                for (int i = 0; i < most && (i == 0 || unfinished.get() > 0); i++) {
                    make(calls.get(i % calls.size()));
                }
                return;
            }
            try {
                calls.forEach(this::make);
            } finally {
                unfinished.decrementAndGet();
            }
        }

        void make(C planned) {
            Optional<C> call = struck || cutOff ? Optional.empty() : bindings.bind(planned);
            if (call.isEmpty()) {
                return;
            }
            Operation<C, R> made = sender.send(instance, lane.via(), index, call.get());
            R reply = Objects.requireNonNull(made.reply());
            cutOff = errorsAreUnknown && spec.isError(reply);
            boolean unknown = cutOff || (spec.isError(reply) && spec.mayFailBesideOthers(made.call()));
            operations.add(unknown ? made.withReply(null) : made);
            bindings.learn(made.call(), reply);
        }
    }
}
