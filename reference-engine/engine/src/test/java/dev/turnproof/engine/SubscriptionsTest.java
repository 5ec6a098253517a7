package dev.turnproof.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.subscription.Subscription;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class SubscriptionsTest extends Rig {
    @Test
    void pausedSubscriberMissesNothing() throws InterruptedException {
        ScopedEngine engine = start(builder());
        TurnResult parked = engine.turns().submit(ID, "call ask_user");
        var seen = new LinkedBlockingQueue<String>();
        var subscription = new CompletableFuture<Subscription>();
        subscription.complete(engine.runs().subscribe(parked.run(), 4, events -> {
            subscription.join().pause();
            events.forEach(event -> seen.add(event.type()));
        }));
        assertThat(seen.take()).isEqualTo("run.interrupted");

        engine.turns().answer(parked.reply(Answer.of("yes")));
        assertThat(seen).isEmpty();
        subscription.join().resume();

        assertThat(List.of(seen.take(), seen.take())).containsExactly("interaction.answered", "run.continued");
    }

    @Test
    void deliveryIsAtMost256KiBOrOneEvent() throws InterruptedException {
        ScopedEngine engine = start(builder().tool(tool("report", (arguments, context) -> {
            for (int i = 0; i < 600; i++) {
                context.report(new Payload.KnowledgeGap("x".repeat(i == 300 ? 1 << 20 : i < 20 ? 100_000 : 1)));
            }
            return "done";
        })));
        RunRef run = engine.turns().submit(ID, "call report").run();
        var deliveries = new LinkedBlockingQueue<List<RunEvent>>();
        List<RunEvent> stored = engine.runs().events(run, 0, 1_000).events();

        engine.runs().subscribe(run, 0, deliveries::add);

        var seen = new ArrayList<RunEvent>();
        while (seen.size() < stored.size()) {
            List<RunEvent> delivery = deliveries.take();
            long bytes = delivery.stream()
                    .mapToLong(event -> event.payload().toJson().toBytes().length)
                    .sum();
            assertThat(delivery.size() == 1 || bytes <= 256 << 10)
                    .as("%d events of %d bytes", delivery.size(), bytes)
                    .isTrue();
            seen.addAll(delivery);
        }
        assertThat(seen.equals(stored)).isTrue();
    }

    /** Their polls would otherwise fill a connection pool, and the run's heartbeat would wait behind them. */
    @Test
    void quietSubscribersOfARunThatExecutesHereCostTheStoreNothing() throws InterruptedException {
        var thinking = new CountDownLatch(1);
        Model silent = (request, deltas, cancellation) -> {
            thinking.countDown();
            cancellation.sleep(Duration.ofHours(1));
            return ModelReply.text("never");
        };
        var calls = new CopyOnWriteArrayList<String>();
        var timers = new HandScheduler();
        ScopedEngine engine = start(
                Engine.builder(silent).scheduler(timers).store(Tap.on(store, (call, arguments) -> calls.add(call))));
        RunRef run = engine.runs().send(Send.of(ID, "think"));
        thinking.await();
        timers.byHand(() -> {
            for (int i = 0; i < 20; i++) {
                engine.runs().subscribe(run, 1, events -> {});
            }
        });
        calls.clear();

        timers.fire();

        assertThat(calls)
                .as("the worker's heartbeat and its own poll")
                .containsExactlyInAnyOrder("sessions.append", "events.read");
    }
}
