package dev.turnproof.tck.internal.store.powerloss;

import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.store.powerloss.Recording.State;
import dev.turnproof.tck.internal.store.powerloss.disk.Loss;
import dev.turnproof.tck.internal.store.powerloss.disk.SimulatedDisk;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;

/** Opens the store on the disk that one crash left, and judges what it does there. */
final class Recovery {
    private static final String READ = "read everything";

    private final Rig rig;
    private final Recording recording;
    private final Crash crash;
    private final List<Step> sinceCrash = new CopyOnWriteArrayList<>();

    Recovery(Rig rig, Recording recording, Crash crash) {
        this.rig = rig;
        this.recording = recording;
        this.crash = crash;
    }

    void checkContents() {
        rig.withClient(crash.disk(), this::recover);
    }

    /** Closing may vouch for what a killed writer never synced. */
    void checkLossAfterClosing() {
        checkContents();
        sinceCrash.add(new Step("store", READ + ", and " + Write.CLOSE.words(), "ok"));
        // The names alone, so that a mark which the close wrote last, and did not sync, is there.
        SimulatedDisk again = losePower(Loss.NAMES);
        rig.withClient(
                again,
                reopened -> read(
                        again,
                        reopened,
                        crash.before().contents(),
                        crash.after().contents()));
    }

    void checkFurtherWrites() {
        checkFurther(rig.workload()::following);
    }

    /** Apart from other writes, which may clear the debris that stops a removal. */
    void checkRemovals() {
        checkFurther(rig.workload()::removals);
    }

    /** The second loss comes while the store is still open, so closing cannot make up for a missing sync. */
    private void checkFurther(Function<Client, List<Write>> next) {
        rig.withClient(crash.disk(), subject -> {
            // A read may mend what the crash left, so a write goes first whenever the state is known without one.
            boolean unread = !crash.cutsAWriteShort();
            State state = unread ? reopen(subject) : recover(subject);
            subject.remember(state.revisions());
            Client model = recording.modelIn(state);
            for (Write write : next.apply(model)) {
                perform(write, subject);
                write.call().accept(model);
                if (unread) {
                    Contents first = rig.reads().fromModel(model, subject);
                    read(crash.disk(), subject, first, first);
                    unread = false;
                }
            }
            Contents expected = rig.reads().fromModel(model, subject);
            read(crash.disk(), subject, expected, expected);
            SimulatedDisk again = losePower(Loss.ALL);
            rig.withClient(again, reopened -> read(again, reopened, expected, expected));
        });
    }

    private SimulatedDisk losePower(Loss loss) {
        sinceCrash.add(new Step("disk", "the power fails: " + loss, ""));
        return crash.disk().after(crash.disk().losePower(crash.disk().steps(), loss, rig.random()));
    }

    List<Step> history() {
        var steps = new ArrayList<>(recording.historyOf(crash.before()));
        if (crash.cutsAWriteShort()) {
            steps.add(new Step("store", recording.writeBefore(crash.after()).words(), "no answer"));
        }
        steps.add(new Step("disk", crash.words(), ""));
        steps.addAll(sinceCrash);
        return steps;
    }

    private State reopen(Client subject) {
        perform(Write.OPEN, subject);
        return crash.after();
    }

    private State recover(Client subject) {
        perform(Write.OPEN, subject);
        Contents found = read(
                crash.disk(), subject, crash.before().contents(), crash.after().contents());
        return found.equals(crash.before().contents()) ? crash.before() : crash.after();
    }

    private Contents read(SimulatedDisk disk, Client subject, Contents before, Contents after) {
        Contents found =
                attempt(READ, () -> rig.call(disk, READ, () -> rig.reads().from(subject)));
        if (!found.equals(before) && !found.equals(after)) {
            throw new Violation("Then " + found.whyNeither(before, after) + ".");
        }
        return found;
    }

    private void perform(Write write, Client subject) {
        attempt(write.words(), () -> rig.run(crash.disk(), write, subject));
        sinceCrash.add(new Step("store", write.words(), "ok"));
    }

    private <T> T attempt(String what, Supplier<T> call) {
        try {
            return call.get();
        } catch (Undecided e) {
            throw e;
        } catch (RuntimeException e) {
            throw new Violation("Then the call to " + what + " fails: " + Show.error(e));
        }
    }
}
