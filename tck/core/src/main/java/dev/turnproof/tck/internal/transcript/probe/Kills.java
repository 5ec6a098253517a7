package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.message.Message;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.explorer.run.KillTimer;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.Call;
import dev.turnproof.tck.internal.transcript.call.Client;
import dev.turnproof.tck.internal.transcript.call.Reply;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** Kills a child process that is writing to a transcript, and looks at what is left. */
public final class Kills {
    private static final int MOST_CHARACTERS = 6_000;
    private static final int MOST_STRIKES = 20;

    private final Trial trial;
    private final TranscriptProbe probe;
    private final Case shared;

    public Kills(Trial trial) {
        trial.require(Capability.KILLABLE);
        this.trial = trial;
        this.probe = new TranscriptProbe(trial);
        this.shared = probe.shared();
    }

    public TranscriptProbe probe() {
        return probe;
    }

    public void kill() {
        shared.instances().kill(Via.CHILD);
        probe.note("kill the process of " + Via.CHILD);
    }

    public void duringWrites() {
        List<Action> ways = probe.writes();
        Rounds rounds = Budgets.kill(trial);
        while (rounds.next()) {
            duringWrite(ways.get(rounds.index() % ways.size()));
        }
        trial.tried(Show.count(rounds.count(), "kill"));
    }

    private void duringWrite(Action way) {
        Caller child = probe.via(Via.CHILD);
        Client client = shared.client(Via.CHILD);
        long since = System.currentTimeMillis();
        long usual = Long.MAX_VALUE;
        for (int strike = 1; ; strike++) {
            probe.newCase();
            Key key = probe.newKey();
            List<Entry> before = content(probe.fit(10) - 2);
            child.start(key, before);
            Call write = child.write(way, key, content(way == Action.APPEND ? 1 : before.size()));
            var reply = new AtomicReference<>(Reply.failed("no answer"));
            Runnable writing = () -> reply.set(shared.send(client, write));
            long start = System.nanoTime();
            if (strike <= 2) {
                writing.run();
            } else if (new KillTimer(trial, since)
                    .strike(
                            writing,
                            usual,
                            strike < MOST_STRIKES,
                            () -> shared.instances().kill(Via.CHILD))) {
                survives(write, Objects.requireNonNull(reply.get()), before);
                return;
            }
            usual = Math.min(usual, System.nanoTime() - start);
        }
    }

    private void survives(Call write, Reply reply, List<Entry> before) {
        shared.history().add(Via.CHILD, write, reply.isFailure() ? Reply.failed("no answer") : reply);
        probe.note("the process of " + Via.CHILD + " was killed during that call");
        List<Entry> after = write.action() == Action.APPEND ? Samples.join(before, write.entries()) : write.entries();
        List<Entry> found = probe.load(write.key());
        List<Entry> held =
                reply.isAccepted() || Comparison.difference(after, found).isEmpty() ? after : before;
        probe.compare(held, found);
        probe.expect(
                write.key(), probe.extend(write.key(), held, probe.samples().next(1)));
    }

    /** Long enough that a write takes several blocks, and within the declared size. */
    private List<Entry> content(int messages) {
        int characters = Math.min(MOST_CHARACTERS, trial.claims().limits().recordBytes() / 20);
        return probe.samples()
                .entries(Stream.generate(() -> Message.user(Texts.plain(characters, trial.random())))
                        .limit(messages)
                        .toList());
    }
}
