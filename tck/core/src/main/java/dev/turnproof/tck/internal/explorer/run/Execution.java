package dev.turnproof.tck.internal.explorer.run;

import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.spec.Bindings;
import dev.turnproof.tck.internal.explorer.spec.Driver;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.explorer.spec.Rulebook;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plays moves on the subject from nothing, records them in one history, and has every reply judged. */
public final class Execution<S, C, R> {
    /** Connection pools commonly wait 30 s, which is within three of the usual timeouts. */
    private static final int TIMEOUTS_IN_AN_OUTAGE = 3;

    private static final Duration BETWEEN_TRIES = Duration.ofMillis(20);

    private final Trial trial;
    private final Spec<S, C, R> spec;
    private final Driver<C, R> driver;
    private final Wording<C, R> wording;
    private final Bindings<C, R> bindings;
    private final Checker<S, C, R> checker;
    private final CallSender<C, R> sender;
    private final List<Played<C, R>> history = Collections.synchronizedList(new ArrayList<>());
    private final WrittenKeys<S, C> written;
    private boolean backendIsDown;
    private long recoveredBy = System.nanoTime();
    private boolean trusted = true;

    public Execution(Trial trial, Rulebook<S, C, R> rules) {
        this(trial, rules.spec(), rules.driver(), rules.wording(), rules.bindings(), null);
    }

    private Execution(
            Trial trial,
            Spec<S, C, R> spec,
            Driver<C, R> driver,
            Wording<C, R> wording,
            Bindings<C, R> bindings,
            @Nullable Checker<S, C, R> checker) {
        this.trial = trial;
        this.spec = spec;
        this.driver = driver;
        this.wording = wording;
        this.bindings = bindings;
        this.checker = checker == null ? new Checker<>(spec) : checker;
        this.written = new WrittenKeys<>(spec);
        this.sender = new CallSender<>(trial, driver, wording);
    }

    /** Goes on from here in a later rule, or through a driver on a copy of the storage. This one is unaffected. */
    public Execution<S, C, R> fork(Trial later, Driver<C, R> through) {
        var fork = new Execution<>(later, spec, through, wording, bindings.copy(), checker.copy());
        fork.history.addAll(history);
        fork.written.addAll(written);
        return fork;
    }

    /** Gives every later call more time, for a plan that moves a lot of data. */
    public void allow(Duration extra) {
        sender.allow(extra);
    }

    public Duration allowance() {
        return sender.allowance();
    }

    public List<Played<C, R>> history() {
        return List.copyOf(history);
    }

    /** The state of each key that a call has touched. Where several are possible, it is one of them. */
    public Map<Object, S> states() {
        return checker.states();
    }

    /** @throws Refutation at the first reply that the spec does not allow */
    public void play(List<Move<C>> plan) {
        plan.forEach(this::play);
    }

    public void play(Move<C> move) {
        if (move instanceof Move.Send<C> send) {
            bindings.bind(send.call()).ifPresent(call -> send(send, call));
            return;
        }
        written.noteChange();
        move.disruption().ifPresent(this::expect);
        if (move instanceof Move.Overlap<C> overlap) {
            playOverlap(overlap);
        } else {
            long moment = System.nanoTime();
            history.add(new Played<>(
                    move, List.of(), List.of(), driver.disrupt(move.disruption().orElseThrow()), moment));
        }
        if (move.disruption().filter(Disruption.START_BACKEND::equals).isPresent()) {
            backendIsDown = false;
            recoveredBy = System.nanoTime() + trial.timeout().toNanos();
        }
    }

    private void expect(Disruption disruption) {
        if (disruption.equals(Disruption.STOP_BACKEND)) {
            backendIsDown = true;
            sender.allow(trial.timeout().multipliedBy(TIMEOUTS_IN_AN_OUTAGE - 1L));
        }
    }

    private void playOverlap(Move.Overlap<C> overlap) {
        overlap.lanes()
                .forEach(lane -> connect(overlap, lane.via(), lane.calls().get(0)));

        if (overlap.lanes().isEmpty()) {
            return;
        }
        Played<C, R> played =
                new OverlapRun<>(trial, spec, driver, wording, sender, overlap).play(bindings, backendIsDown);
        history.add(played);
        played.operations().forEach(made -> written.note(made.call()));
        written.noteChange();
        checker.accept(
                        played.operations(),
                        overlap.isRepeatable() && overlap.disruption().isPresent())
                .ifPresent(objection -> {
                    throw refutation(objection);
                });
    }

    /** Makes a call with the very values that it holds. */
    public R send(Via via, C call) {
        return send(new Move.Send<>(via, bindings.unbind(call), true), call);
    }

    /** The same, for a call whose reply the spec cannot judge. */
    public R sendUnjudged(Via via, C call) {
        return send(new Move.Send<>(via, bindings.unbind(call), false), call);
    }

    private R send(Move.Send<C> move, C call) {
        Function<C, R> instance = connect(move, move.via(), call);
        written.note(call);
        long lagEnds = System.nanoTime() + spec.lag(call).toNanos();
        while (true) {
            Operation<C, R> made = sender.send(instance, move.via(), Operation.ALONE, call);
            R reply = Objects.requireNonNull(made.reply());
            boolean excused = spec.isError(reply) && (backendIsDown || made.start() - recoveredBy < 0);
            List<Operation<C, R>> judged = List.of(excused ? made.withReply(null) : made);
            Optional<Checker.Objection<C, R>> objection =
                    move.judged() ? checker.accept(judged, false) : Optional.empty();
            boolean again = objection.isPresent()
                    ? made.start() - lagEnds < 0 && !spec.lag(call).isZero()
                    : excused && !backendIsDown;
            if (!again || (excused && spec.writes(call))) {
                history.add(new Played<>(move, judged, List.of(move), "", made.start()));
            }
            if (!again) {
                if (objection.isPresent()) {
                    throw refutation(objection.get());
                }
                bindings.learn(call, reply);
                return reply;
            }
            trial.pause(excused ? BETWEEN_TRIES.multipliedBy(5) : BETWEEN_TRIES.dividedBy(10));
        }
    }

    private Function<C, R> connect(Move<C> move, Via via, C call) {
        try {
            return driver.connect(via);
        } catch (Violation cannotOpen) {
            long now = System.nanoTime();
            var unsent = new Operation<C, R>(via, Operation.ALONE, call, null, now, now);
            history.add(new Played<>(move, List.of(unsent), List.of(move), "", now));
            throw refute(new Mismatch(
                    MismatchKind.ERROR, "an open store", cannotOpen.evidence().problem()));
        }
    }

    /** The first write that was aimed at each key. */
    public List<C> firstWrites() {
        return written.firstWrites();
    }

    /** Reads all that any write was aimed at. */
    public void readBack(Via via, boolean evenIfJustRead) {
        written.readBack(checker::possibleStates, evenIfJustRead, read -> send(via, read));
    }

    /** Stops reading a key back, since the contract leaves its state open. It is still erased at the end. */
    public void abandon(C write) {
        written.abandon(write);
    }

    /** Plays moves on new keys. If they are refuted, they leave the history and their keys are abandoned, and the result is false. */
    public boolean unlessRefuted(Runnable moves) {
        Set<Object> before = firstWrites().stream().map(spec::key).collect(Collectors.toSet());
        int played = history.size();
        try {
            moves.run();
            return true;
        } catch (Refutation e) {
            firstWrites().stream()
                    .filter(write -> !before.contains(spec.key(write)))
                    .forEach(this::abandon);
            history.subList(played, history.size()).clear();
            return false;
        }
    }

    /** Notes something that a rule has done to the subject by other means, and that cannot be played again. */
    public void note(String words) {
        history.add(new Played<>(
                new Move.Overlap<>(List.of(), Optional.empty()), List.of(), List.of(), words, System.nanoTime()));
    }

    /** The writes that the last kill has cut off, by lane. */
    public List<C> cutOff() {
        return history().stream()
                .filter(played -> played.move() instanceof Move.Overlap<C>)
                .reduce((earlier, later) -> later)
                .stream()
                .flatMap(last -> last.operations().stream())
                .filter(made -> made.reply() == null && spec.writes(made.call()))
                .sorted(Comparator.comparingInt(Operation::lane))
                .map(Operation::call)
                .toList();
    }

    /** For a rule that finds fault with the last reply itself. */
    public Refutation refute(Mismatch mismatch) {
        List<Operation<C, R>> last = history.get(history.size() - 1).operations();
        Operation<C, R> culprit = last.get(last.size() - 1);
        return refutation(new Checker.Objection<>(spec.key(culprit.call()), culprit, mismatch));
    }

    private Refutation refutation(Checker.Objection<C, R> objection) {
        trusted = false;
        var failure = new Failure<>(history(), objection.culprit(), objection.mismatch(), List.of());
        if (!failure.dependsOnTiming()) {
            return new Refutation(failure);
        }
        List<Operation<C, R>> all =
                history.stream().flatMap(played -> played.operations().stream()).toList();
        return new Refutation(
                new Failure<>(history(), objection.culprit(), objection.mismatch(), checker.context(objection, all)));
    }

    /** The history up to the call that is not being answered. Any thread may ask. */
    public Optional<Failure<C, R>> hang() {
        return sender.oldestUnderWay().map(waiting -> {
            var upToNow = new ArrayList<>(history());
            Move<C> move = new Move.Send<>(waiting.via(), waiting.call(), true);
            upToNow.add(new Played<>(move, List.of(waiting), List.of(move), "", waiting.start()));
            return new Failure<>(upToNow, waiting, new Mismatch(MismatchKind.HANG, "an answer", ""), List.of());
        });
    }

    /** Removes what was written, and leaves the backend running. */
    public void cleanUp() {
        if (backendIsDown) {
            backendIsDown = false;
            driver.disrupt(Disruption.START_BACKEND);
        }
        if (history().stream()
                .anyMatch(played -> played.move()
                        .disruption()
                        .filter(Disruption.STOP_BACKEND::equals)
                        .isPresent())) {
            // Or a connection that died in the outage could fail a later rule.
            driver.disrupt(Disruption.RESTART);
        }
        List<C> toErase = written.drain(key -> trusted
                && checker.isCertain(key)
                && Optional.ofNullable(states().get(key)).map(spec::isEmpty).orElse(true));
        driver.cleanUp(
                toErase,
                call -> Objects.requireNonNull(sender.send(driver.connect(Via.FIRST), Via.FIRST, Operation.ALONE, call)
                        .reply()));
    }
}
