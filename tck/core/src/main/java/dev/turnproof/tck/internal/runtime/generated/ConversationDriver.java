package dev.turnproof.tck.internal.runtime.generated;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.spec.Driver;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.runtime.conversation.Circumstance;
import dev.turnproof.tck.internal.runtime.conversation.ShownTurn;
import dev.turnproof.tck.internal.runtime.probe.Attempt;
import dev.turnproof.tck.internal.runtime.probe.Chat;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.probe.TurnReport;
import dev.turnproof.tck.internal.runtime.stage.KnownFindings;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.Feature;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plays a conversation on a runtime. Each call lasts until its session has come to rest, held or not. */
final class ConversationDriver implements Driver<ConversationCall, Observation> {
    private static final Duration SLOWEST_PACE = Duration.ofMillis(250);

    private final Trial trial;
    private final RuntimeProbe probe;
    private final boolean avoidsAnswersAtOnce;
    private final Map<Integer, PlayedSession> sessions = new LinkedHashMap<>();
    private final Map<Integer, TurnPlan> loaded = new HashMap<>();

    private final Set<String> requestIds = ConcurrentHashMap.newKeySet();

    /** The first instance is the killable one if the first call since the last disruption asked for that. */
    private @Nullable Via first;

    /** How long the latest unhindered turn took. A call that has shown no life for as long is taken to be queued. */
    private volatile Duration pace = Duration.ZERO;

    ConversationDriver(Trial trial) {
        this.trial = trial;
        probe = RuntimeProbe.ofOneCase(trial);
        avoidsAnswersAtOnce = KnownFindings.of(trial).involve(Circumstance.ANSWERS_AT_ONCE);
    }

    @Override
    public synchronized Function<ConversationCall, Observation> connect(Via asked) {
        Via main = Objects.requireNonNullElse(first, asked == Via.CHILD ? Via.CHILD : Via.FIRST);
        first = main;
        Via via = asked == Via.SECOND && probe.has(main == Via.CHILD ? Capability.MULTI_PROCESS : Capability.SHARED)
                ? Via.SECOND
                : main;
        probe.open(via);
        return call -> play(call, via);
    }

    private Observation play(ConversationCall call, Via via) {
        PlayedSession session = session(call.session(), via);
        boolean isBusy = session.posture() != Observation.Posture.IDLE;
        long began = System.nanoTime();
        Optional<CompletableFuture<String>> started = start(call, session, via);
        started.ifPresent(session.pending::add);
        if (isBusy && probe.has(Capability.CONCURRENT)) {
            // It may be queued behind the turn that is open.
            started.ifPresent(future -> probe.timing().glance(pace, future));
        } else if (isBusy) {
            started.ifPresent(future -> probe.timing().await("a call", future));
        }
        session.rest();
        if (!isBusy && call.verb() == ConversationCall.Verb.SEND) {
            pace = Collections.min(List.of(Duration.ofNanos(System.nanoTime() - began), SLOWEST_PACE));
        }
        Observation.Posture posture = session.posture();
        if (posture == Observation.Posture.HELD
                && !isBusy
                && call.turn().replies().stream().anyMatch(reply -> reply.heldCall() >= 0)) {
            // Calls that run side by side get the time to begin.
            probe.timing().glance(new CompletableFuture<>());
        }
        boolean isPending = started.isPresent() && !started.get().isDone();
        String words = started.map(future ->
                        isPending ? "not answered yet" : probe.timing().await("a call", future))
                .orElse(Observation.LEFT_OUT);
        return new Observation(probe.script().log().facts(), words, posture, isPending);
    }

    private synchronized PlayedSession session(int number, Via via) {
        return sessions.computeIfAbsent(number, unused -> new PlayedSession(probe, via));
    }

    private Optional<CompletableFuture<String>> start(ConversationCall call, PlayedSession session, Via via) {
        Chat chat = session.chatOf(call.actor(), via);
        return switch (call.verb()) {
            case SEND -> Optional.of(send(call, session, chat));
            case APPROVE, DENY, ANSWER -> answer(call, session, chat);
            case CANCEL -> Optional.of(CompletableFuture.completedFuture(cancel(call, session, chat)));
            case DELETE -> Optional.of(probe.timing().start(() -> words(chat.tryDelete(), done -> done)));
            case LOOK, FOLLOW -> {
                if (!session.looking.isDone() || !(probe.has(Feature.EVENTS) || readsTheSession(call))) {
                    yield Optional.empty();
                }
                session.looking = probe.timing().start(() -> look(call, session, chat));
                yield Optional.of(session.looking);
            }
            case RELEASE -> {
                List<CompletableFuture<String>> waiting = List.copyOf(session.pending);
                if (!session.release()) {
                    yield Optional.empty();
                }
                yield Optional.of(
                        waiting.isEmpty()
                                ? CompletableFuture.completedFuture("done")
                                : waiting.get(0).copy());
            }
        };
    }

    private CompletableFuture<String> send(ConversationCall call, PlayedSession session, Chat chat) {
        String prompt = load(call.turn(), session).prompt();
        String requestId = call.requestId().isEmpty() ? null : call.requestId();
        boolean isNew = requestId == null || requestIds.add(requestId);
        if (!session.lostATurn
                || !isNew
                || call.actor() != ConversationCall.Actor.OWNER
                || session.posture() != Observation.Posture.IDLE
                || !probe.script().log().exists(chat.key())) {
            return chat.start(prompt, requestId).words();
        }
        // The killed turn may hold the session until its lease lapses.
        session.lostATurn = false;
        return probe.timing().start(() -> {
            TurnReport report = chat.send(prompt, requestId);
            while (probe.model().calls(prompt).isEmpty()) {
                trial.pause(Duration.ofMillis(200));
                report = chat.send(prompt, requestId);
            }
            return report.toString();
        });
    }

    private Optional<CompletableFuture<String>> answer(ConversationCall call, PlayedSession session, Chat chat) {
        synchronized (session) {
            if (avoidsAnswersAtOnce && !session.answering.isDone()) {
                return Optional.empty();
            }
            Optional<CompletableFuture<String>> started = session.question(call.stale())
                    .filter(question -> question.wantsText() == (call.verb() == ConversationCall.Verb.ANSWER))
                    .map(question -> chat.startAnswer(question, call.answer()).words());
            session.answering = started.orElse(session.answering);
            return started;
        }
    }

    /** A repeat sends what was sent first, whatever has been made plain in it since. */
    private synchronized TurnPlan load(TurnPlan turn, PlayedSession session) {
        return loaded.computeIfAbsent(turn.number(), unused -> {
            session.holds.addAll(turn.load(probe.script()));
            session.reusesCallIds |= turn.reusesIds();
            return turn;
        });
    }

    private String cancel(ConversationCall call, PlayedSession session, Chat chat) {
        List<CompletableFuture<String>> running =
                session.pending.stream().filter(one -> !one.isDone()).toList();
        boolean isHeld = session.posture() == Observation.Posture.HELD && !running.isEmpty() && !call.races();
        Attempt<String> attempt = isHeld ? chat.tryCancel() : chat.raceToCancel();
        if (isHeld
                && call.actor() == ConversationCall.Actor.OWNER
                && attempt.accepted().isPresent()) {
            if (probe.script().log().mustEnd(chat.key())) {
                probe.timing().allowCancel(running.get(0));
            } else {
                probe.timing().glance(running.get(0));
            }
        }
        return words(attempt, done -> done);
    }

    private boolean readsTheSession(ConversationCall call) {
        return call.verb() == ConversationCall.Verb.LOOK && probe.canRead();
    }

    private String look(ConversationCall call, PlayedSession session, Chat chat) {
        var words = new ArrayList<String>();
        if (readsTheSession(call)) {
            words.add(words(chat.tryRead(), saved -> Show.count(saved.history().size(), "message")));
        }
        if (probe.has(Feature.EVENTS)) {
            Attempt<List<Activity>> events =
                    chat.tryEvents(call.verb() == ConversationCall.Verb.FOLLOW ? session.cursor : null);
            if (call.actor() == ConversationCall.Actor.OWNER) {
                session.cursor = events.accepted().map(ShownTurn::cursorAfter).orElse(session.cursor);
            }
            words.add(words(events, all -> Show.count(all.size(), "event")));
        }
        return String.join(", ", words);
    }

    private static <T> String words(Attempt<T> attempt, Function<T, String> describe) {
        return attempt.accepted().map(describe).orElse(attempt.error());
    }

    @Override
    public synchronized String disrupt(Disruption disruption) {
        boolean kills = disruption.kind() == Disruption.Kind.KILL && first == Via.CHILD;
        first = null;
        for (PlayedSession session : sessions.values()) {
            // An orderly close may wait for its turns.
            while (!kills && session.release()) {
                session.rest();
            }
            session.lostATurn |= !session.pending.isEmpty();
            session.pending.clear();
            session.looking = CompletableFuture.completedFuture("");
        }
        if (kills) {
            probe.kill();
            sessions.values().forEach(session -> session.holds.clear());
            return "the process is killed";
        }
        probe.restart();
        return "the runtime is closed and opened again";
    }

    @Override
    public void cleanUp(List<ConversationCall> writes, Function<ConversationCall, Observation> send) {
        probe.close();
    }
}
