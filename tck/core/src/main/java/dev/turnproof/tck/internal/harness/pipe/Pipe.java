package dev.turnproof.tck.internal.harness.pipe;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;

/** The kit's end of the pipe protocol, to one process. Calls may come from any thread. */
public final class Pipe {
    private static final long LAST_WORDS_MILLIS = 500;

    private final Process process;
    private final ProcessTree tree;
    private final LogTail log;
    private final Thread logReader;
    private final Map<Long, CompletableFuture<JsonObject>> waiting = new ConcurrentHashMap<>();
    private final AtomicLong ids = new AtomicLong();
    private final AtomicReference<String> broken = new AtomicReference<>();
    private final ReentrantLock oneAtATime = new ReentrantLock(true);
    private volatile Hello hello = Hello.NONE;
    private volatile boolean usable = true;

    private Pipe(ProcessTree tree) {
        this.process = tree.root();
        this.tree = tree;
        this.log = new LogTail(process.getErrorStream());
        this.logReader = daemon("log", log);
        daemon("replies", this::readReplies);
        // A descendant may keep the output open after the process itself has died.
        var unused = process.onExit().thenRunAsync(this::ended, CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS));
    }

    /** Starts the process and greets it, with any further fields that {@code hello} should carry. */
    public static Pipe start(ProcessBuilder command, JsonObject greeting, Duration patience) {
        Pipe pipe;
        try {
            pipe = new Pipe(ProcessTree.start(command));
        } catch (IOException e) {
            throw new PipeException("The adapter could not be started: " + e.getMessage());
        }
        var alarm = new CompletableFuture<Void>();
        var unused = alarm.orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS).exceptionally(late -> {
            pipe.breakOff("hangs: it gave no answer to hello within " + Show.duration(patience)
                    + ". Each reply must end with a line feed and be flushed");
            return null;
        });
        try {
            pipe.hello = Hello.fromJson(pipe.call("hello", greeting).asObject());
            pipe.tree.noteDescendants();
            return pipe;
        } catch (JsonException | PipeRefusal | IllegalArgumentException e) {
            throw pipe.failure(pipe.breakOff("gave an unusable answer to hello: " + e.getMessage()));
        } finally {
            alarm.complete(null);
        }
    }

    public Hello hello() {
        return hello;
    }

    /**
     * Sends a request and waits for its {@code ok}.
     *
     * @throws PipeRefusal if the reply is an error
     * @throws PipeException if the process has died or broken the protocol
     */
    public Json call(String op, JsonObject fields) {
        boolean serial = !hello.isConcurrent();
        if (serial) {
            oneAtATime.lock();
        }
        try {
            JsonObject reply = exchange(op, fields);
            if (reply.get("error") instanceof JsonObject error) {
                throw new PipeRefusal(error);
            }
            return reply.required("ok", value -> value);
        } finally {
            if (serial) {
                oneAtATime.unlock();
            }
        }
    }

    private JsonObject exchange(String op, JsonObject fields) {
        long id = ids.incrementAndGet();
        var reply = new CompletableFuture<JsonObject>();
        waiting.put(id, reply);
        if (broken.get() == null) {
            send(JsonObject.EMPTY.with("id", id).with("op", op).withAll(fields).toBytes());
        } else {
            reply.completeExceptionally(new IOException());
        }
        try {
            return reply.get();
        } catch (ExecutionException e) {
            throw failure(String.valueOf(broken.get()));
        } catch (InterruptedException e) {
            if (!hello.isConcurrent()) {
                // The next request may not be sent before this one is answered.
                reply.exceptionally(failure -> JsonObject.EMPTY).join();
            }
            Thread.currentThread().interrupt();
            throw new PipeException("The wait for the answer to " + op + " was interrupted.");
        }
    }

    private void send(byte[] request) {
        OutputStream in = process.getOutputStream();
        try {
            synchronized (this) {
                in.write(request);
                in.write('\n');
                in.flush();
            }
        } catch (IOException e) {
            ended();
        }
    }

    private void readReplies() {
        var lines = new Lines(process.getInputStream());
        try {
            for (byte[] line = lines.next(); line != null; line = lines.next()) {
                deliver(line);
            }
            ended();
        } catch (CharacterCodingException e) {
            breakOff("wrote a line that is not UTF-8");
        } catch (IOException e) {
            breakOff(String.valueOf(e.getMessage()));
        } catch (OutOfMemoryError e) {
            breakOff("wrote a reply that does not fit into the kit's heap; give it more with -Xmx");
        }
    }

    private void deliver(byte[] line) throws CharacterCodingException {
        // The parser is quicker on bytes, but lets some malformed ones through.
        CharBuffer text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(line));
        if (text.chars().allMatch(Character::isWhitespace)) {
            return;
        }
        try {
            JsonObject reply = JsonObject.parse(line);
            if (reply.get("error") instanceof JsonObject error) {
                error.string("code");
            } else if (!reply.has("ok")) {
                throw new JsonException("it has neither ok nor error");
            }
            var request = waiting.remove(reply.integer("id"));
            if (request == null) {
                throw new JsonException("no request with its id is waiting");
            }
            request.complete(reply);
        } catch (JsonException e) {
            breakOff("wrote a line that is no reply (" + e.getMessage() + "): " + Show.text(text.toString())
                    + ". Standard output is for replies only, and standard error for the log");
        }
    }

    private void ended() {
        try {
            breakOff(
                    process.waitFor(LAST_WORDS_MILLIS, TimeUnit.MILLISECONDS)
                            ? "exited with status " + process.exitValue() + " before it answered"
                            : "closed its standard input or output",
                    process.isAlive());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            breakOff("stopped answering");
        }
    }

    private String breakOff(String reason) {
        return breakOff(reason, true);
    }

    /** Returns the first reason given, which is the cause of the others. */
    private String breakOff(String reason, boolean kill) {
        if (broken.compareAndSet(null, reason) && kill) {
            tree.noteDescendants();
            tree.kill();
        }
        waiting.values().forEach(request -> request.completeExceptionally(new IOException()));
        return String.valueOf(broken.get());
    }

    private PipeException failure(String reason) {
        if (usable) {
            usable = false;
            try {
                logReader.join(LAST_WORDS_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        return new PipeException("The adapter " + reason + "." + log.describe());
    }

    /** False once it has been ended, or a caller has been told that it broke. */
    public boolean isUsable() {
        return usable;
    }

    public String describeLog() {
        return log.describe();
    }

    /** Kills the process and its known descendants at once, and waits until they are gone. */
    public void kill() {
        usable = false;
        broken.compareAndSet(null, "was killed");
        tree.kill();
        breakOff("was killed");
    }

    /** Looks for descendants again, ahead of a kill. */
    public void noteDescendants() {
        tree.noteDescendants();
    }

    /** Ends the input and waits for the process to exit. If it does not, it is killed and the result is false. */
    public boolean close(Duration patience) {
        usable = false;
        tree.noteDescendants();
        daemon("close", () -> {
            try {
                process.getOutputStream().close();
            } catch (IOException e) {
                // It has gone already.
            }
        });
        try {
            if (process.waitFor(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                return true;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        kill();
        return false;
    }

    private Thread daemon(String name, Runnable work) {
        var thread = new Thread(work, "turnproof-pipe-" + process.pid() + "-" + name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
