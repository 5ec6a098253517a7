package dev.turnproof.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.run.ToolStatus;
import dev.turnproof.api.run.ToolUse;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.tool.ToolContext;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class LifecycleTest extends Rig {
    @Test
    void closeEndsRunsAsLostKeepsTheQueueAndLeavesNoThread() throws InterruptedException {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        var stalled = new CountDownLatch(1);
        RunRef queued;
        try (Engine engine = builder().build()) {
            Runs runs = engine.scope(SCOPE).runs();
            engine.scope(SCOPE).sessions().read(ID);
            RunRef run = runs.send(Send.of(ID, "hang"));
            queued = runs.enqueue(Send.of(ID, "next"));
            runs.subscribe(run, 0, events -> {
                stalled.countDown();
                new Cancellation().sleep(Duration.ofMinutes(1));
            });
            model.hanging.acquire();
            stalled.await();
        }

        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(
                        thread -> !before.contains(thread) && thread.getName().startsWith("turnproof"));
        assertThat(start(builder()).turns().await(queued).session().turns())
                .extracting(Turn::failure)
                .containsExactly(FailureCode.EXECUTION_LOST.failure(), null);
    }

    @Test
    void graceLetsARunningTurnFinish() throws InterruptedException {
        var running = new CountDownLatch(1);
        RunRef run;
        try (Engine engine = builder()
                .shutdownGrace(Duration.ofMinutes(1))
                .tool(tool("slow", (arguments, context) -> {
                    running.countDown();
                    context.cancellation().sleep(Duration.ofMillis(100));
                    return "done";
                }))
                .build()) {
            engine.scope(SCOPE).sessions().read(ID);
            run = engine.scope(SCOPE).runs().send(Send.of(ID, "call slow"));
            running.await();
        }

        assertThat(start(builder()).turns().await(run).text()).isEqualTo("got done");
    }

    @Test
    void toolThatIgnoresACancelHoldsUpNobodyAndCanWriteNothing() throws Exception {
        var running = new CompletableFuture<ToolContext>();
        var release = new Semaphore(0);
        ScopedEngine engine = start(builder().tool(tool("deaf", (arguments, context) -> {
            running.complete(context);
            release.acquireUninterruptibly();
            return "late";
        })));
        var result = CompletableFuture.supplyAsync(
                () -> engine.turns().submit(ID, "call deaf"), task -> new Thread(task).start());
        ToolContext context = running.get();

        engine.runs().cancel(new RunRef(ID, context.turn().turnId()));

        assertThat(result.get().toolResults()).extracting(ToolUse::status).containsExactly(ToolStatus.UNKNOWN);
        assertThat(engine.turns().submit(ID, "next").succeeded()).isTrue();
        assertThatThrownBy(() -> context.saveArtifact("a", "a/b", new byte[0]))
                .isInstanceOf(IllegalStateException.class);
        release.release();
    }

    @Test
    void defaultHostSeesARunThatNobodyWaitsFor() throws InterruptedException {
        var seen = new LinkedBlockingQueue<RunEvent>();
        Host host = Host.NONE
                .onActivity(event -> {
                    throw new IllegalStateException("a careless observer");
                })
                .onActivity(seen::add);
        ScopedEngine engine = start(builder().host(host));

        RunRef run = engine.runs().enqueue(Send.of(ID, "go"));

        engine.turns().await(run);
        for (RunEvent event : engine.runs().events(run, 0, 100).events()) {
            assertThat(seen.take()).isEqualTo(event);
        }
    }

    @Test
    void damagedOneOffDoesNotKeepTheOthersFromBeingPurged() {
        ScopedEngine engine = start(builder());
        engine.sessions().createOneOff(NewSession.named("damaged").withId("a"));
        engine.sessions().createOneOff(NewSession.named("sound").withId("b"));
        engine.sessions().pin("a", true);
        StoredSession stored = store.sessions(SCOPE).read("a").orElseThrow();
        store.sessions(SCOPE).update(Session.of(stored.session().json().without("queue")), stored.revision());

        assertThat(engine.sessions().purgeOneOffs(Duration.ofDays(-1))).isEqualTo(1);
        assertThat(engine.sessions().readExisting("b")).isEmpty();
    }
}
