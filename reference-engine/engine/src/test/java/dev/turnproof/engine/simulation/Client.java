package dev.turnproof.engine.simulation;

import static dev.turnproof.engine.simulation.Cluster.SCOPE;
import static dev.turnproof.engine.simulation.Cluster.SESSION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Interaction;
import dev.turnproof.api.run.Reducer;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.NewSession;
import dev.turnproof.engine.Reply;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.engine.host.Host;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Sends random commands to either engine, and repeats one whose outcome it does not know under the same request id. */
final class Client {
    private final World world;
    private final Cluster cluster;
    private final Promises promises;
    private final boolean renames;
    private boolean inDoubt;

    Client(World world, Cluster cluster, Promises promises, boolean renames) {
        this.world = world;
        this.cluster = cluster;
        this.promises = promises;
        this.renames = renames;
    }

    void act() {
        if (world.random.nextInt(3) == 0) {
            world.sleep(world.random.nextInt(3) * Cluster.LEASE / 3);
        }
        switch (world.random.nextInt(20)) {
            case 0, 1, 2 -> prompt("send", (engine, send) -> engine.runs().send(send));
            case 3, 4, 5, 6, 7 ->
                prompt("queue", (engine, send) -> engine.runs().enqueue(send));
            case 8, 9 -> prompt("submit", this::submit);
            case 10, 11, 12 -> answer();
            case 13, 14, 15 -> someRun().ifPresent(this::cancel);
            case 16 -> someRun().ifPresent(this::subscribe);
            case 17 -> rename();
            case 18 -> retire("reset", engine -> engine.sessions().reset(SESSION));
            default -> delete();
        }
    }

    void create() {
        promises.keyChangesAsked++;
        attempt(
                "create",
                engine -> engine.sessions().create(NewSession.named("first").withId(SESSION)));
    }

    /** Answers what the session waits for, if anything. */
    void answer() {
        attempt("read", engine -> pending(engine)).flatMap(Function.identity()).ifPresent(found -> {
            Reply reply = found.withRequestId(world.random.nextInt(4) == 0 ? null : "answer-" + ++promises.marks);
            Function<ScopedEngine, Object> command = world.random.nextBoolean()
                    ? engine -> engine.runs().answer(reply)
                    : engine -> promises.results.add(engine.turns().answer(reply));
            repeat("answer", 3, command).ifPresent(unused -> promises.answers.add(reply));
        });
    }

    private Optional<Reply> pending(ScopedEngine engine) {
        return Optional.ofNullable(engine.sessions().require(SESSION).activeTurn())
                .flatMap(turn -> {
                    var run = new RunRef(SESSION, turn.runId());
                    Interaction asked = Reducer.replay(
                                    ActiveTurn.startingAt(run.runId()),
                                    engine.runs().events(run, 0, 1000).events())
                            .pending();
                    return Optional.ofNullable(asked)
                            .map(interaction -> Reply.to(
                                    run,
                                    interaction.id(),
                                    interaction.kind() == Interaction.Kind.QUESTION
                                            ? Answer.of("a" + ++promises.marks)
                                            : new Answer(null, world.random.nextInt(3) > 0)));
                });
    }

    private void prompt(String activity, BiFunction<ScopedEngine, Send, RunRef> command) {
        int mark = ++promises.marks;
        String text = Cluster.SCRIPTS.get(world.random.nextInt(Cluster.SCRIPTS.size())) + " #" + mark;
        Send send = Send.of(SESSION, text).withRequestId(world.random.nextInt(3) == 0 ? null : "send-" + mark);
        boolean twin = send.requestId() != null && world.random.nextInt(4) == 0;
        if (twin) {
            world.spawn(() -> new Client(world, cluster, promises, false)
                    .attempt(activity, engine -> command.apply(engine, send))
                    .ifPresent(run ->
                            promises.prompts.add(new Promises.Prompt(text, run.runId(), mark, ++promises.marks))));
        }
        inDoubt = false;
        Optional<RunRef> run =
                repeat(activity, send.requestId() == null ? 1 : 3, engine -> command.apply(engine, send));
        if (run.isPresent()) {
            promises.prompts.add(new Promises.Prompt(text, run.get().runId(), mark, ++promises.marks));
        } else if (!inDoubt && !twin) {
            promises.refusedPrompts.add(text);
        }
    }

    private RunRef submit(ScopedEngine engine, Send send) {
        TurnResult result =
                engine.turns().submit(send, world.random.nextBoolean() ? Host.NONE : Host.NONE.onActivity(event -> {}));
        promises.results.add(result);
        return new RunRef(SESSION, result.turn().id());
    }

    private void cancel(RunRef run) {
        repeat("cancel", 2, engine -> engine.runs().cancel(run)).ifPresent(ending -> {
            promises.endings.add(ending);
            attempt("read", engine -> engine.sessions().require(SESSION))
                    .ifPresent(session -> assertThat(session.queue())
                            .as("the queue after a cancel")
                            .noneMatch(turn -> turn.id().equals(run.runId())));
        });
    }

    private void subscribe(RunRef run) {
        attempt("subscribe", engine -> {
            var feed = new Promises.Feed(run.runId(), world.process());
            engine.runs().subscribe(run, 0, feed);
            return promises.feeds.add(feed);
        });
    }

    private void rename() {
        if (renames) {
            String name = "name " + ++promises.marks;
            promises.possibleNames.add(name);
            attempt("rename", engine -> engine.sessions().rename(SESSION, name))
                    .ifPresent(unused -> promises.possibleNames.retainAll(List.of(name)));
        }
    }

    private void delete() {
        promises.deleted = true;
        retire("delete", engine -> {
            engine.sessions().delete(SESSION);
            return true;
        });
        create();
    }

    private void retire(String activity, Function<ScopedEngine, Object> command) {
        String key = cluster.ledger.key;
        promises.keyChangesAsked++;
        attempt(activity, command).ifPresent(unused -> promises.retiredKeys.add(key));
    }

    private Optional<RunRef> someRun() {
        List<Promises.Prompt> known = promises.prompts;
        return known.isEmpty()
                ? Optional.empty()
                : Optional.of(new RunRef(
                        SESSION,
                        known.get(Math.max(0, known.size() - 1 - world.random.nextInt(3)))
                                .runId()));
    }

    private <T> Optional<T> repeat(String activity, int tries, Function<ScopedEngine, T> command) {
        inDoubt = false;
        Optional<T> result = attempt(activity, command);
        for (int i = 1; i < tries && result.isEmpty() && inDoubt; i++) {
            result = attempt(activity, command);
        }
        return result;
    }

    /** Empty after a refusal or in doubt. Anything that no honest engine would throw here fails the schedule. */
    private <T> Optional<T> attempt(String activity, Function<ScopedEngine, T> command) {
        try {
            return Optional.of(cluster.call(activity, engine -> command.apply(engine.scope(SCOPE))));
        } catch (Crash e) {
            world.step();
            inDoubt = true;
        } catch (StorageException e) {
            cluster.requireFault(e);
            inDoubt = true;
        } catch (AlreadyExistsException e) {
            assertThat(activity).isEqualTo("create");
        } catch (EngineException e) {
            switch (e.code()) {
                case SESSION_BUSY, NOT_WAITING -> {}
                case UNCONFIRMED -> {
                    cluster.requireFault(e);
                    inDoubt = true;
                }
                case SESSION_NOT_FOUND, RUN_NOT_FOUND -> {
                    if (cluster.ledger.keys.size() == 1) {
                        throw e;
                    }
                }
                default -> throw e;
            }
        }
        return Optional.empty();
    }
}
