package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.runtime.TestTool;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a list of facts amounts to: sessions, their turns, and what each turn has done. It judges nothing. */
final class ConversationState {
    final List<Fact> facts = new ArrayList<>();
    final Map<Fact.SessionKey, SessionRecord> sessions = new LinkedHashMap<>();
    final List<TurnRecord> turns = new ArrayList<>();

    // Each of these is keyed by the position of a fact that begins something.
    final Map<Integer, SessionRecord> commandSessions = new HashMap<>();
    final Map<Integer, TurnRecord> commandTurns = new HashMap<>();
    final Map<Integer, ModelStep> exchanges = new HashMap<>();
    final Map<Integer, ModelStep.AskedCall> toolRuns = new HashMap<>();
    private final Map<Integer, TurnLeg> drivenLegs = new HashMap<>();
    private final Map<Integer, TurnLeg> pauses = new HashMap<>();

    /** Whether the model was asked for something that is no turn, such as a summary. */
    boolean hasSideCalls;

    /** The session that a command or a turn's work has touched last. */
    @Nullable
    SessionRecord latest;

    SessionRecord session(Fact.SessionKey key) {
        return sessions.computeIfAbsent(key, SessionRecord::new);
    }

    SessionRecord sessionOf(int command) {
        return Objects.requireNonNull(commandSessions.get(command));
    }

    int now() {
        return facts.size() - 1;
    }

    void add(Fact fact) {
        facts.add(fact);
        if (fact instanceof Fact.Created created) {
            session(created.session()).exists = true;
        } else if (fact instanceof Fact.Sent sent) {
            send(begin(sent.session()), sent);
        } else if (fact instanceof Fact.Answered answered) {
            answer(begin(answered.session()), answered);
        } else if (fact instanceof Fact.Told told) {
            end(told.of()).changedAt = now();
            Optional.ofNullable(drivenLegs.get(told.of())).ifPresent(leg -> tell(leg, told));
        } else if (fact instanceof Fact.CancelAsked cancel) {
            cancel(begin(cancel.session()), cancel);
        } else if (fact instanceof Fact.DeleteAsked delete) {
            SessionRecord session = begin(delete.session());
            session.deletesUnderWay++;
            session.turns.forEach(turn -> turn.doomed = true);
        } else if (fact instanceof Fact.Looked looked) {
            begin(looked.session());
        } else if (fact instanceof Fact.Acknowledged done) {
            settle(done.of(), true);
        } else if (fact instanceof Fact.Refused refused) {
            settle(refused.of(), false);
        } else if (fact instanceof Fact.Stored stored) {
            end(stored.of());
        } else if (fact instanceof Fact.Replayed replayed) {
            end(replayed.of());
        } else if (fact instanceof Fact.InstancesEnded) {
            turns.forEach(turn -> turn.killed |= turn.isOpen() && !turn.isWaiting());
            sessions.values().forEach(session -> session.commands.clear());
        } else {
            work(fact);
        }
    }

    private SessionRecord begin(Fact.SessionKey key) {
        SessionRecord session = session(key);
        session.open().forEach(turn -> turn.leg.contended |= turn.leg.callersWaiting > 0);
        session.commands.add(now());
        commandSessions.put(now(), session);
        latest = session;
        return session;
    }

    private SessionRecord end(int command) {
        SessionRecord session = sessionOf(command);
        session.commands.remove(command);
        latest = session;
        return session;
    }

    private void send(SessionRecord session, Fact.Sent sent) {
        List<TurnRecord> sameId = turns.stream()
                .filter(turn -> sent.requestId() != null && sent.requestId().equals(turn.requestId))
                .filter(turn -> turn.session.key.scope().equals(session.key.scope()))
                .toList();
        for (TurnRecord turn : sameId) {
            if (turn.session.equals(session)
                    && turn.prompt.equals(sent.prompt())
                    && !turn.neverBegan()
                    && !turn.doomed) {
                turn.sends++;
                turn.retried |= !turn.isCompleted()
                        && (!turn.isOpen() || !turn.possibleOutcomes().stream().allMatch(Outcome.COMPLETED::equals));
                commandTurns.put(now(), turn);
                if (turn.isOpen() && turn.leg.call == null) {
                    drive(turn.leg, turn.via);
                }
                return;
            }
        }
        var turn = new TurnRecord(session, sent, now());
        turn.reuses =
                sameId.stream().filter(other -> !other.neverBegan()).findFirst().orElse(null);
        turn.cancelAsked = session.cancelsUnderWay > 0;
        turn.doomed = session.deletesUnderWay > 0;
        session.open().forEach(rival -> {
            rival.rivals.add(turn);
            turn.rivals.add(rival);
        });
        session.turns.add(turn);
        turns.add(turn);
        commandTurns.put(now(), turn);
        drive(turn.leg, sent.via());
    }

    /** Any other answer is stale, or in the wrong hands, and must change nothing. */
    private void answer(SessionRecord session, Fact.Answered answered) {
        TurnLeg leg = pauses.get(answered.question().toldAt());
        if (leg != null && !leg.turn.session.key.scope().equals(session.key.scope())) {
            leg.strangersAnswers.add(now());
        }
        if (leg == null || !leg.turn.session.equals(session)) {
            return;
        }
        TurnRecord turn = leg.turn;
        commandTurns.put(now(), turn);
        session.hadAnswersAtOnce |= leg.callersWaiting > 0;
        if (leg.equals(turn.leg) && turn.ending == null && !turn.isErased() && leg.takes(answered.answer())) {
            leg.answers.add(answered.answer());
            drive(leg, answered.via());
        }
    }

    private void drive(TurnLeg leg, Via via) {
        // Of two callers through different instances, either may be the one that runs it.
        leg.turn.via = leg.callersWaiting == 0 || via == leg.turn.via ? via : Via.OTHER_CHILD;
        leg.callersWaiting++;
        leg.contended = leg.turn.session.commands.size() > 1;
        drivenLegs.put(now(), leg);
    }

    private void tell(TurnLeg leg, Fact.Told told) {
        TurnRecord turn = leg.turn;
        TurnEnd end = told.end();
        leg.callersWaiting--;
        if (!leg.equals(turn.leg) || turn.ending != null) {
            return;
        }
        boolean isNews = told.outcome() == Outcome.COMPLETED
                || (end != null
                        && end.outcome() == Outcome.WAITING
                        && !leg.question.id().equals(end.questionId()));
        Fact.Told best = isNews || leg.best == null || leg.best.mayBeRefusal() ? told : leg.best;
        leg.best = best;
        if (isNews || leg.callersWaiting == 0) {
            rest(leg, best);
        }
    }

    private void rest(TurnLeg leg, Fact.Told told) {
        TurnRecord turn = leg.turn;
        TurnEnd end = told.end();
        if (told.mayBeRefusal() && (turn.killed || (leg.call != null && leg.contended && !leg.hasWorked))) {
            leg.best = null;
            return;
        }
        turn.turnId = end == null || end.turnId() == null ? turn.turnId : end.turnId();
        if (end == null || end.outcome() != Outcome.WAITING || turn.exchanges.isEmpty()) {
            turn.ending = told;
            turn.endedAt = now();
            return;
        }
        ModelStep.AskedCall call = turn.lastExchange().calls.stream()
                .filter(asked -> asked.needsAPerson() && asked.pause == null)
                .findFirst()
                .orElse(null);
        var question = new Fact.Question(
                now(), Objects.requireNonNullElse(end.questionId(), ""), call != null && call.is(TestTool.ASK_USER));
        turn.leg = new TurnLeg(turn, question, call);
        turn.session.earlierQuestion = turn.session.question;
        turn.session.question = question;
        pauses.put(now(), turn.leg);
        if (call != null) {
            call.pause = turn.leg;
        }
    }

    private void cancel(SessionRecord session, Fact.CancelAsked cancel) {
        session.cancelsUnderWay++;
        List<TurnRecord> open = session.open().toList();
        open.forEach(turn -> turn.cancelAsked = true);
        // With a turn queued, either may be taken for the latest.
        if (cancel.patient()
                && open.size() == 1
                && open.get(0).via == cancel.via()
                && open.get(0).stopped.isEmpty()) {
            open.get(0).stopped = Set.copyOf(open.get(0).work);
            commandTurns.put(now(), open.get(0));
        }
    }

    private void settle(int command, boolean accepted) {
        SessionRecord session = end(command);
        Fact asked = facts.get(command);
        if (asked instanceof Fact.CancelAsked) {
            session.cancelsUnderWay--;
            session.changedAt = now();
            Optional.ofNullable(commandTurns.get(command)).ifPresent(turn -> turn.stopAcknowledged = accepted);
        } else if (asked instanceof Fact.DeleteAsked) {
            session.deletesUnderWay--;
            session.changedAt = now();
            session.exists &= !accepted;
            session.events = accepted ? List.of() : session.events;
            for (TurnRecord turn : session.turns) {
                // One that had not yet begun may run in the emptied session.
                boolean hadBegun =
                        turn.endedAt < command || turn.exchanges.stream().anyMatch(first -> first.at < command);
                turn.erasedAt = accepted && hadBegun ? Math.min(turn.erasedAt, now()) : turn.erasedAt;
                turn.doomed &= !session.exists || session.deletesUnderWay > 0;
            }
        }
    }

    private void work(Fact fact) {
        if (fact instanceof Fact.ModelAsked asked) {
            ask(asked.messages());
        } else if (fact instanceof Fact.ModelEnded ended) {
            Optional.ofNullable(exchanges.get(ended.of())).ifPresent(exchange -> {
                exchange.end(ended);
                exchange.turn.work.remove(ended.of());
            });
        } else if (fact instanceof Fact.ToolBegan began) {
            run(began);
        } else if (fact instanceof Fact.ToolEnded ended) {
            Optional.ofNullable(toolRuns.get(ended.of())).ifPresent(call -> {
                call.returned |= ended.returned();
                call.failed |= ended.failed();
                call.exchange.turn.work.remove(ended.of());
            });
        }
    }

    /** A request belongs to the turn whose prompt is its last, as for the scripted model. */
    private void ask(List<Message> request) {
        List<Message> history = Dialogue.withoutSystem(request);
        int last = history.stream().map(Message::role).toList().lastIndexOf(Role.USER);
        Optional<TurnRecord> asking = last < 0 || isFinalReply(history.get(history.size() - 1))
                ? Optional.empty()
                : turns.stream()
                        .filter(turn -> turn.prompt.equals(history.get(last).text()))
                        .max(Comparator.comparing((TurnRecord turn) -> turn.leg.callersWaiting > 0 && !turn.killed)
                                .thenComparing(turn -> !turn.work.isEmpty() ? 0 : 1)
                                .thenComparing(turn -> turn.sentAt));
        if (asking.isEmpty()) {
            hasSideCalls = true;
            List<String> lines = Dialogue.of(history);
            turns.stream()
                    .filter(turn -> turn.isOpen()
                            && !turn.exchanges.isEmpty()
                            && turn.messages() > TurnRecord.LEAST_WINDOW + 1
                            && !lines.contains("user: " + turn.prompt))
                    .filter(turn -> turn.lastExchange().calls.stream()
                            .map(TurnMessages::lineOf)
                            .anyMatch(lines::contains))
                    .forEach(turn -> turn.outgrewWindow = true);
        }
        asking.ifPresent(turn -> {
            long step = history.stream()
                    .skip(last)
                    .filter(message -> message.role() == Role.ASSISTANT)
                    .count();
            var exchange = new ModelStep(turn, now(), request, (int) step);
            exchanges.put(now(), exchange);
            turn.exchanges.add(exchange);
            turn.rivals.forEach(rival -> rival.replaced |= rival.isWaiting());
            beginWork(turn);
        });
    }

    private static boolean isFinalReply(Message message) {
        return message.role() == Role.ASSISTANT && message.toolCalls().isEmpty();
    }

    /** A run that the model did not ask for in this conversation is left over from another. */
    private void run(Fact.ToolBegan began) {
        turns.stream()
                .flatMap(TurnRecord::calls)
                .filter(call -> call.tool.equals(began.tool()) && call.query.equals(began.query()))
                .max(Comparator.comparing((ModelStep.AskedCall call) -> call.runs == 0 && call.exchange.turn.isOpen())
                        .thenComparing(call -> !call.answers().isEmpty())
                        .thenComparing(call -> call.exchange.at))
                .ifPresent(call -> {
                    call.runs++;
                    toolRuns.put(now(), call);
                    beginWork(call.exchange.turn);
                });
    }

    private void beginWork(TurnRecord turn) {
        turn.work.add(now());
        turn.leg.hasWorked |= turn.leg.call == null || !turn.leg.answers.isEmpty();
        turn.session.changedAt = now();
        latest = turn.session;
    }
}
