package dev.turnproof.tck.http.internal.probe;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.tck.http.internal.Http;
import dev.turnproof.tck.http.internal.proxy.Proxy;
import dev.turnproof.tck.http.subject.WireClient;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.runtime.stage.Timing;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/** A rule's hold on a client, which reaches the server through a proxy that the rule makes faulty. */
public final class ClientProbe {

    /** A client that reconnects for ever would otherwise bury the failure in its steps. */
    private static final int MOST_STEPS = 20;

    private final WireProbe wire;
    private final AtomicInteger faults = new AtomicInteger();
    private final List<RunEvent> applied = new CopyOnWriteArrayList<>();
    private Duration silence;

    public ClientProbe(Trial trial) {
        wire = new WireProbe(trial);
        silence = trial.timeout().multipliedBy(2);
    }

    /** The server, without the proxy. */
    public WireProbe wire() {
        return wire;
    }

    public void distrustSilenceAfter(Duration time) {
        silence = time;
    }

    /** The proxy calls this for each fault. A rule whose faults the client never met is not applicable. */
    public void fault(String what) {
        if (faults.incrementAndGet() <= MOST_STEPS) {
            wire.script().step("proxy", what, "");
        }
    }

    /** Notes the fault and returns true, unless there have been that many already. */
    public synchronized boolean faultAtMost(int times, String what) {
        boolean due = faults.get() < times;
        if (due) {
            fault(what);
        }
        return due;
    }

    /** The client follows the finished run, and must apply its stored events, each once and in order. */
    public void expectFollows(Run run, Proxy.Interceptor proxy) {
        expectFollows(run, run.ended(), proxy);
    }

    public void expectFollows(Run run, List<RunEvent> due, Proxy.Interceptor proxy) {
        WireClient.Server server = through(proxy);
        applied.clear();
        await("following the run", due.size(), () -> {
            wire.fixture().client().follow(server, run.ref(), applied::add);
            return true;
        });
        WireEvents.expectSame("The client", applied, due);
    }

    public Run send(WireChat chat, String prompt, Proxy.Interceptor proxy) {
        WireClient.Server server = through(proxy);
        return chat.run(await("sending", 0, () -> wire.fixture().client().send(server, chat.id(), prompt))
                .runId());
    }

    private WireClient.Server through(Proxy.Interceptor interceptor) {
        var proxy = new Proxy(Http.CLIENT, wire.server(), interceptor);
        wire.trial().cleanUp(proxy);
        return new WireClient.Server(proxy.uri(), wire.ownersToken(), silence);
    }

    /** Each event applied earns another timeout, so a client with long pauses between attempts is no false alarm. */
    private <T> T await(String doing, int eventsDue, Callable<T> call) {
        var task = new FutureTask<>(call);
        var thread = new Thread(task, "turnproof-client");
        thread.setDaemon(true);
        thread.start();
        Duration timeout = wire.trial().timeout();
        try {
            for (int before = -1; applied.size() > before && applied.size() <= eventsDue; ) {
                before = applied.size();
                try {
                    return judged(task.get(timeout.toMillis(), TimeUnit.MILLISECONDS));
                } catch (TimeoutException stillBusy) {
                    // It may have made progress.
                }
            }
            throw new Violation("The client was still " + doing + " " + Show.duration(timeout)
                    + " after it had applied " + WireEvents.numbers(applied) + ".");
        } catch (ExecutionException e) {
            throw new Violation("The client failed in " + doing + ", after it had applied "
                    + WireEvents.numbers(applied) + ": " + Show.error(e.getCause() == null ? e : e.getCause()));
        } catch (InterruptedException e) {
            throw Timing.abandoned();
        } finally {
            task.cancel(true);
        }
    }

    private <T> T judged(T result) {
        if (faults.get() == 0) {
            throw Undecided.notApplicable("the client made no request that this fault applies to");
        }
        wire.trial().tried(Show.count(faults.get(), "fault"));
        return result;
    }
}
