package dev.turnproof.selftest.runtime.agent;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.TurnEnd;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A runtime that shares no design with the reference engine. Its {@link Habit}s are honest, and its {@link Defect}s are not. */
final class SmallAgent implements AgentRuntime {
    volatile String lastSummary = "";

    private final RuntimeSetup setup;
    private final Set<String> traits;
    private final Path storage;

    /** @param traits the names of its habits and defects */
    SmallAgent(RuntimeSetup setup, Set<String> traits) {
        this.setup = setup;
        this.traits = traits;
        storage = setup.storage().directory();
    }

    boolean has(Enum<?> trait) {
        return traits.contains(trait.name());
    }

    @Override
    public String create(Scope scope) {
        String id = UUID.randomUUID().toString();
        AgentSession.create(fileOf(scope, id));
        return id;
    }

    private Path fileOf(Scope scope, String id) {
        String key = has(Defect.FOLDS_THE_CASE_OF_SCOPES) ? scope.id().toLowerCase(Locale.ROOT) : scope.id();
        return AgentSession.fileOf(
                storage, new Scope(has(Defect.DROPS_THE_PUNCTUATION_OF_SCOPES) ? key.replaceAll("\\W", "") : key), id);
    }

    private Optional<AgentSession> find(Scope scope, String id) {
        return AgentSession.find(fileOf(scope, id), this::recover);
    }

    private AgentSession require(Scope scope, String id) {
        return find(scope, id).orElseThrow(() -> new IllegalArgumentException("no such session"));
    }

    private void recover(AgentSession session) {
        for (AgentTurn turn : session.turns) {
            if (turn.outcome == null) {
                if (turn.transferring != null && has(Defect.RECOVERY_REPEATS_THE_TOOL)) {
                    setup.tools().run("transfer", turn.transferring);
                }
                if (has(Defect.RECOVERY_WRITES_NO_ENDING)) {
                    turn.endSilently(Outcome.FAILED);
                } else {
                    turn.end(Outcome.FAILED);
                }
            }
            turn.cutTexts(has(Defect.CUTS_LONG_TEXT_ON_RESTART) ? 65_535 : Integer.MAX_VALUE);
        }
    }

    @Override
    public Optional<SavedSession> read(Scope scope, String id) {
        return has(Habit.HAS_NO_READ)
                ? AgentRuntime.super.read(scope, id)
                : find(scope, id).map(session -> {
                    synchronized (session) {
                        return new SavedSession(
                                session.turns.stream()
                                        .flatMap(turn -> new AgentMemory(this, setup).kept(turn).stream())
                                        .toList(),
                                session.turns.stream()
                                        .filter(turn -> !turn.isOpen())
                                        .map(turn -> turn.outcome)
                                        .toList());
                    }
                });
    }

    @Override
    public void delete(Scope scope, String id) {
        if (has(Habit.HAS_NO_DELETE)) {
            AgentRuntime.super.delete(scope, id);
        }
        AgentSession session = require(scope, id);
        synchronized (session) {
            session.deleted = true;
            stop(session);
        }
    }

    @Override
    public TurnEnd send(Scope scope, String id, String prompt, @Nullable String requestId) {
        if (has(Defect.NEVER_CALLS_THE_MODEL_AGAIN) && !prompt.equals("Say hello.")) {
            throw new IllegalStateException("the model's client is closed");
        }
        AgentSession session = require(scope, id);
        var turn = new AgentTurn(prompt, requestId);
        AgentLoop loop;
        synchronized (session) {
            for (; ; session.awaitChange()) {
                Optional<AgentTurn> earlier = session.turns.stream()
                        .filter(other -> !(turn.wasQueued && has(Defect.FORGETS_THE_REQUEST_ID_IN_THE_QUEUE)))
                        .filter(other -> isSameRequest(other, requestId))
                        .findFirst();
                if (earlier.isPresent()) {
                    refuseUnless(
                            earlier.get().prompt.equals(prompt) || has(Habit.ECHOES_A_REUSED_ID),
                            "the request id is taken");
                    return report(session, earlier.get());
                }
                refuseUnless(!session.deleted, "no such session");
                if (makeRoom(session, prompt)) {
                    break;
                }
                turn.wasQueued = true;
            }
            session.turns.add(turn);
            loop = begin(session, turn);
        }
        loop.run(null);
        return report(session, turn);
    }

    private boolean isSameRequest(AgentTurn turn, @Nullable String requestId) {
        if (requestId == null || (has(Defect.FAILURE_FORGETS_THE_REQUEST_ID) && turn.outcome == Outcome.FAILED)) {
            return false;
        }
        return has(Defect.FOLDS_THE_CASE_OF_REQUEST_IDS)
                ? requestId.equalsIgnoreCase(turn.requestId)
                : requestId.equals(turn.requestId);
    }

    /** False if the prompt has to wait. */
    private boolean makeRoom(AgentSession session, String prompt) {
        Optional<AgentTurn> open = session.open();
        if (open.isEmpty() || (open.get().wasQueued && has(Defect.QUEUED_TURN_HOLDS_NO_LOCK))) {
            return true;
        }
        if (open.get().outcome == Outcome.WAITING && has(Defect.LEAVES_THE_OPEN_CALL)) {
            open.get().outcome = Outcome.CANCELLED;
            return true;
        }
        if (open.get().outcome == Outcome.WAITING && has(Habit.REPLACES_A_WAITING_TURN)) {
            stop(session);
            return true;
        }
        if (has(Defect.REFUSED_PROMPT_IS_SAVED) && open.get().outcome == Outcome.WAITING) {
            var refused = new AgentTurn(prompt, null);
            refused.end(Outcome.FAILED);
            session.turns.add(0, refused);
        }
        refuseUnless(has(Habit.QUEUES), "the session is busy");
        return false;
    }

    private AgentLoop begin(AgentSession session, AgentTurn turn) {
        turn.outcome = null;
        session.runner = this;
        session.stop = new Cancellation();
        session.save();
        return new AgentLoop(this, setup, session, turn, session.stop);
    }

    @Override
    public TurnEnd answer(Scope scope, String id, String questionId, Answer answer) {
        String[] parts = questionId.split(" ");
        Optional<AgentSession> asked = has(Defect.FINDS_QUESTIONS_BY_ID_AFTER_A_RESTART) && parts.length == 2
                ? AgentSession.find(storage.resolve(parts[0]), this::recover).filter(found -> found.runner == null)
                : Optional.empty();
        AgentSession session = asked.orElseGet(() -> require(scope, id));
        AgentLoop loop;
        synchronized (session) {
            loop = begin(
                    session,
                    session.turns.stream()
                            .filter(turn -> turn.outcome == Outcome.WAITING
                                    || (turn.outcome == Outcome.CANCELLED
                                            && !turn.openCalls().isEmpty()
                                            && has(Defect.CANCELLED_TURN_CAN_BE_APPROVED)))
                            .filter(turn ->
                                    questionId.endsWith(" " + turn.questionId) || has(Defect.ANSWERS_WHATEVER_WAITS))
                            .findFirst()
                            .orElseThrow(() -> new IllegalStateException("nothing waits for that")));
        }
        loop.run(answer);
        return report(session, loop.turn());
    }

    private TurnEnd report(AgentSession session, AgentTurn turn) {
        synchronized (session) {
            while (turn.outcome == null) {
                session.awaitChange();
            }
            refuseUnless(turn.outcome != Outcome.FAILED || !has(Habit.THROWS), "the turn failed");
            String text = turn.replies().stream()
                    .map(Message::text)
                    .reduce("", (earlier, later) -> has(Habit.JOINS_REPLIES) ? earlier + later : later);
            return new TurnEnd(turn.outcome, text, turn.id, session.name() + " " + turn.questionId);
        }
    }

    @Override
    public void cancel(Scope scope, String id) {
        AgentSession session = require(scope, id);
        synchronized (session) {
            boolean isOwn = equals(session.runner)
                    && session.open().filter(turn -> turn.outcome == null).isPresent();
            refuseUnless(isOwn || !has(Habit.CANCELS_ONLY_ITS_OWN), "no turn of that session runs here");
            if (has(Defect.CANCELLED_TURN_CAN_BE_APPROVED)) {
                session.open().filter(turn -> turn.outcome != null).ifPresent(turn -> turn.outcome = Outcome.CANCELLED);
            }
            stop(session);
        }
    }

    private static void stop(AgentSession session) {
        session.open().ifPresent(turn -> turn.end(Outcome.CANCELLED));
        session.stop.cancel();
        session.save();
    }

    @Override
    public List<Activity> events(Scope scope, String id, @Nullable String cursor) {
        AgentSession session = require(scope, id);
        synchronized (session) {
            List<Activity> all =
                    session.turns.stream().flatMap(AgentTurn::events).toList();
            return all.subList(all.stream().map(Activity::cursor).toList().indexOf(cursor) + 1, all.size());
        }
    }

    private static void refuseUnless(boolean fine, String otherwise) {
        if (!fine) {
            throw new IllegalStateException(otherwise);
        }
    }

    @Override
    public void close() {
        AgentSession.unload(storage);
    }
}
