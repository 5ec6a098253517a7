package dev.turnproof.selftest.wire;

import dev.turnproof.api.id.Scope;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.server.EngineServer;
import dev.turnproof.server.Tokens;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A server on the file store, whose model waits until all runs have begun and then sends each ten deltas a second. */
final class BusyServer {

    static final String TOKEN = "token";

    private BusyServer() {}

    /** @param arguments the number of runs, and of deltas in each */
    public static void main(String[] arguments) {
        var begun = new CountDownLatch(Integer.parseInt(arguments[0]));
        int deltas = Integer.parseInt(arguments[1]);
        Model model = (request, out, cancellation) -> {
            begun.countDown();
            try {
                begun.await();
                long start = System.nanoTime() + ThreadLocalRandom.current().nextLong(100_000_000);
                for (int i = 0; i < deltas; i++) {
                    TimeUnit.NANOSECONDS.sleep(start + i * 100_000_000L - System.nanoTime());
                    out.accept(i + " ");
                }
            } catch (InterruptedException e) {
                throw new CancellationException();
            }
            return ModelReply.text(text(deltas));
        };
        var server = EngineServer.builder(Engine.builder(model).build(), Tokens.of(Map.of(TOKEN, new Scope("busy"))))
                .start();
        System.out.println(server.uri());
    }

    static String text(int deltas) {
        return IntStream.range(0, deltas).mapToObj(i -> i + " ").collect(Collectors.joining());
    }
}
