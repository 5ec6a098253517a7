package dev.turnproof.tck.internal.harness.pipe;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The main class of a child JVM: opens a fixture and answers the pipe protocol for it. */
public final class PipeServer {
    private final OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);
    private final Lines requests = new Lines(System.in);

    private PipeServer() {}

    /** @param args the names of the fixture's class and the view's */
    public static void main(String[] args) throws Exception {
        // Whatever the subject prints is its log, and must not get between the replies.
        System.setOut(System.err);
        try {
            new PipeServer().serve((Fixture) build(args[0]), (View<?>) build(args[1]));
        } catch (Exception | LinkageError e) {
            System.err.println(Show.error(e));
            Runtime.getRuntime().halt(1);
        }
        System.exit(0);
    }

    private static Object build(String className) throws ReflectiveOperationException {
        var constructor = Class.forName(className).getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private <V> void serve(Fixture fixture, View<V> view) throws Exception {
        byte[] first = requests.next();
        if (first == null) {
            return;
        }
        JsonObject hello = JsonObject.parse(first);
        V instance = view.open(fixture, storage(hello));
        JsonObject answer = JsonObject.EMPTY
                .with("protocol", Hello.PROTOCOL)
                .with("ports", JsonArray.of(view.ports(instance), Json::of))
                .with("capabilities", JsonArray.of(Json.of("concurrent")));
        reply(hello, "ok", answer);
        ExecutorService workers = Executors.newCachedThreadPool();
        for (byte[] line = requests.next(); line != null; line = requests.next()) {
            JsonObject request = JsonObject.parse(line);
            workers.execute(() -> answer(view, instance, request));
        }
        workers.shutdown();
        workers.awaitTermination(5, TimeUnit.SECONDS);
        view.close(instance);
    }

    /** The properties come through the pipe, because a command line would show a password to every user. */
    private static Storage storage(JsonObject hello) {
        var properties = new HashMap<String, String>();
        hello.object("properties").fields().forEach((name, value) -> properties.put(name, value.asString()));
        return new Storage(Path.of(Objects.requireNonNull(System.getenv(ProcessTree.STORAGE_VARIABLE))), properties);
    }

    private <V> void answer(View<V> view, V instance, JsonObject request) {
        try {
            reply(request, "ok", view.serve(instance, request));
        } catch (PipeRefusal refusal) {
            reply(request, "error", refusal.error());
        } catch (RuntimeException | Error e) {
            reply(request, "error", JsonObject.EMPTY.with("code", "storage").with("message", Show.error(e)));
        }
    }

    private void reply(JsonObject request, String field, Json value) {
        byte[] line = JsonObject.EMPTY
                .with("id", request.get("id"))
                .with(field, value)
                .toBytes();
        try {
            synchronized (out) {
                out.write(line);
                out.write('\n');
                out.flush();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
