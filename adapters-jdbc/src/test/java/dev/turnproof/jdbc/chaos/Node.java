package dev.turnproof.jdbc.chaos;

import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.NewSession;
import dev.turnproof.engine.Reply;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.engine.subscription.Subscription;
import dev.turnproof.engine.tool.Tool;
import dev.turnproof.jdbc.JdbcStore;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.pipe.PipeRefusal;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** An engine on PostgreSQL in a child JVM. What its tool and model do goes into a journal that outlives a kill. */
final class Node {
    static final String JOURNAL = "journal";
    static final String STOPPED = " stopped";
    static final String OUTAGE = "outage";

    /** Makes turns last long enough for faults to land inside them. */
    private static final long PACE_NANOS = 15_000_000;

    private final Path journal;
    private final ScopedEngine engine;

    Node(Storage storage) {
        var pool = new HikariDataSource();
        pool.setJdbcUrl(storage.property("url"));
        pool.setMaximumPoolSize(6);
        pool.setConnectionTimeout(1_000);
        journal = storage.directory().resolve(JOURNAL);
        engine = Engine.builder(this::generate)
                .store(JdbcStore.builder(pool).createTables().open())
                .tool(Tool.of(LOOKUP.toolName(), LOOKUP.description(), LOOKUP.parameters(), (arguments, context) -> {
                    note(JsonObject.parse(arguments).string("query"));
                    LockSupport.parkNanos(PACE_NANOS);
                    return "found";
                }))
                .leaseDuration(Duration.parse(storage.property("lease")))
                .pollInterval(Duration.parse(storage.property("poll")))
                .build()
                .scope(new Scope("acme"));
    }

    /** A fault may cause an outage, but never a refusal. */
    Json serve(JsonObject request) {
        try {
            return carryOut(request);
        } catch (StorageException e) {
            throw PipeRefusal.of(OUTAGE);
        } catch (EngineException e) {
            throw e.code() == EngineException.Code.UNCONFIRMED ? PipeRefusal.of(OUTAGE) : e;
        }
    }

    private Json carryOut(JsonObject request) {
        String session = request.string("session");
        return switch (request.string("op")) {
            case "create" ->
                engine.sessions()
                        .create(NewSession.named(session).withId(session))
                        .toJson();
            case "read" -> engine.sessions().require(session).toJson();
            case "enqueue" -> {
                String prompt = request.string("prompt");
                yield Json.of(engine.runs()
                        .enqueue(Send.of(session, prompt).withRequestId(prompt))
                        .runId());
            }
            case "answer" -> {
                String interaction = request.string("interaction");
                Reply reply =
                        Reply.to(run(request), interaction, Answer.of("Yes.")).withRequestId(interaction);
                yield Json.of(engine.runs().answer(reply).runId());
            }
            case "cancel" -> engine.runs().cancel(run(request)).toJson();
            case "events" -> engine.runs().events(run(request), 0, 1_000).toJson();
            case "follow" -> JsonArray.of(follow(request), RunEvent::toJson);
            default -> throw new IllegalArgumentException(request.string("op"));
        };
    }

    /** What a subscription delivers first, or nothing after the wait. */
    private List<RunEvent> follow(JsonObject request) {
        var first = new CompletableFuture<List<RunEvent>>();
        Subscription subscription = engine.runs().subscribe(run(request), request.integer("after"), first::complete);
        try {
            return first.completeOnTimeout(List.of(), request.integer("waitMillis"), TimeUnit.MILLISECONDS)
                    .join();
        } finally {
            subscription.close();
        }
    }

    private static RunRef run(JsonObject request) {
        return new RunRef(request.string("session"), request.string("run"));
    }

    private ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
        var model = new ScriptedModel();
        String prompt = request.messages().stream()
                .filter(message -> message.role() == Role.USER)
                .map(Message::text)
                .reduce("", (earlier, later) -> later);
        if (request.purpose() == ModelRequest.Purpose.TURN) {
            model.on(prompt, Story.of(prompt).steps(prompt));
        }
        try {
            return model.generate(request, deltas.andThen(delta -> LockSupport.parkNanos(PACE_NANOS)), cancellation);
        } catch (CancellationException e) {
            note(prompt + STOPPED);
            throw e;
        }
    }

    private void note(String line) {
        try (var out = new FileOutputStream(journal.toFile(), true)) {
            out.write((line + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
