package dev.turnproof.engine.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.ChatMessage;
import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.Reducer;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.TurnStatus;
import dev.turnproof.engine.Reply;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.TurnResult;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What must hold once a schedule has come to rest. */
record Checks(Cluster cluster, Faults faults, Promises promises, Conversation session, ScopedEngine reader) {
    void all() {
        nothingRanTwice();
        everyAcceptedPromptHasOneTurnInOrder();
        everyTurnAgreesWithItsLog();
        historyAndArchivesAreWhole();
        everyAcknowledgementHolds();
        retiredKeysAreGone();
        subscribersGotTheirLogs();
    }

    static void requirePaired(List<Message> history) {
        var open = new ArrayDeque<String>();
        for (Message message : history) {
            if (message.role() == Role.TOOL) {
                assertThat(message.toolCallId()).as("a result follows its call").isEqualTo(open.poll());
            } else {
                assertThat(open).as("calls without a result").isEmpty();
                message.toolCalls().forEach(call -> open.add(call.id()));
            }
        }
        assertThat(open).as("calls without a result").isEmpty();
    }

    private void nothingRanTwice() {
        assertThat(Set.copyOf(cluster.executions)).as("executions").hasSameSizeAs(cluster.executions);
        for (String callId : cluster.riskyCalls) {
            var approval = new Payload.InteractionAnswered(callId, Answer.APPROVE);
            assertThat(cluster.ledger.events)
                    .as("approval of a tool that ran")
                    .anyMatch(event -> event.payload().equals(approval));
        }
    }

    private void everyAcceptedPromptHasOneTurnInOrder() {
        List<String> turnIds = session.turns().stream().map(Turn::id).toList();
        List<String> asked = session.messages().stream()
                .filter(message -> message.role() == Role.USER)
                .map(ChatMessage::text)
                .toList();
        List<Promises.Prompt> accepted = promises.prompts.stream()
                .filter(prompt -> current(prompt.runId()))
                .toList();
        assertThat(Set.copyOf(asked))
                .as("one turn for each prompt")
                .hasSameSizeAs(asked)
                .hasSameSizeAs(turnIds);
        assertThat(asked).as("refused prompts").noneMatch(promises.refusedPrompts::contains);
        for (Promises.Prompt prompt : accepted) {
            assertThat(turnIds).as("the turn of an accepted prompt").contains(prompt.runId());
            assertThat(asked.get(turnIds.indexOf(prompt.runId()))).isEqualTo(prompt.text());
            assertThat(accepted)
                    .as("prompts that overtook an earlier one")
                    .noneMatch(later -> later.askedAt() > prompt.acceptedAt()
                            && turnIds.indexOf(later.runId()) < turnIds.indexOf(prompt.runId()));
        }
    }

    private void everyTurnAgreesWithItsLog() {
        var runs = new HashSet<String>();
        for (Turn turn : session.turns()) {
            runs.addAll(turn.runIds());
            turn.runIds()
                    .forEach(runId -> assertThat(cluster.ledger.of(List.of(runId)))
                            .as("endings of a run")
                            .filteredOn(RunEvent::terminal)
                            .hasSize(1));
            ActiveTurn view = Reducer.replay(ActiveTurn.EMPTY, cluster.ledger.of(turn.runIds()));
            assertThat(view.status()).isEqualTo(TurnStatus.of(turn.outcome()));
            assertThat(view.failure()).isEqualTo(turn.failure());
            assertThat(view.toolCalls()).allMatch(call -> call.status().finished());
            assertThat(session.messages().stream()
                            .filter(message -> message.turnId().equals(turn.id()))
                            .skip(1)
                            .map(ChatMessage::text)
                            .toList())
                    .isEqualTo(view.replies());
            turn.artifactIds()
                    .forEach(id -> assertThat(reader.artifacts().read(session.id(), id))
                            .isPresent());
            if (turn.failure() != null) {
                assertThat(turn.failure().code()).isNotIn(FailureCode.UNKNOWN, FailureCode.STORAGE);
                assertThat(turn.failure().code() == FailureCode.EXECUTION_LOST && faults.injected.isEmpty())
                        .as("lost without a fault")
                        .isFalse();
            }
        }
        assertThat(cluster.ledger
                        .logs
                        .getOrDefault(cluster.ledger.key, Map.of())
                        .keySet())
                .as("runs that have a turn")
                .isEqualTo(runs);
    }

    private void historyAndArchivesAreWhole() {
        var whole = new ArrayList<Message>();
        session.archives()
                .forEach(archive -> whole.addAll(reader.artifacts()
                        .readArchive(session.id(), archive.id())
                        .orElseThrow()));
        whole.addAll(session.history());
        requirePaired(whole);
        assertThat(whole.stream()
                        .filter(message -> message.role() == Role.USER || message.role() == Role.ASSISTANT)
                        .map(Message::text)
                        .toList())
                .as("archives and history")
                .isEqualTo(session.messages().stream().map(ChatMessage::text).toList());
    }

    private void everyAcknowledgementHolds() {
        assertThat(cluster.ledger.events.containsAll(promises.endings))
                .as("cancels returned committed events")
                .isTrue();
        for (RunEvent ending : promises.endings) {
            assertThat(ending.terminal() && !(ending.payload() instanceof Payload.RunContinued))
                    .as("a cancel ends the turn")
                    .isTrue();
        }
        for (Reply reply : promises.answers) {
            var answered = new Payload.InteractionAnswered(reply.interactionId(), reply.answer());
            assertThat(cluster.ledger.events)
                    .as("an acknowledged answer")
                    .anyMatch(event -> event.payload().equals(answered));
        }
        assertThat(promises.answers.stream()
                        .map(Reply::interactionId)
                        .distinct()
                        .toList())
                .as("winners of each answer")
                .hasSameSizeAs(promises.answers);
        for (TurnResult result : promises.results) {
            if (result.outcome() != Outcome.WAITING && current(result.turn().id())) {
                assertThat(session.turns()).as("a returned result").contains(result.turn());
                assertThat(result.view())
                        .isEqualTo(Reducer.replay(
                                ActiveTurn.EMPTY,
                                cluster.ledger.of(result.turn().runIds())));
            }
        }
        if (!promises.deleted) {
            assertThat(session.name()).isIn(promises.possibleNames);
        }
    }

    private void retiredKeysAreGone() {
        Ledger ledger = cluster.ledger;
        assertThat(ledger.keys.size())
                .as("keys, of which each create, reset and delete makes one")
                .isLessThanOrEqualTo(promises.keyChangesAsked);
        assertThat(promises.retiredKeys).doesNotContain(ledger.key);
        assertThat(ledger.purged).doesNotContain(ledger.key);
        // A stale writer cleans up after itself, unless it crashes or its store fails just then.
        boolean swept = !faults.injected.contains(Faults.Kind.CRASH) && !faults.injected.contains(Faults.Kind.ERROR);
        ledger.logs.forEach((key, runs) -> {
            if (!key.equals(ledger.key)) {
                assertThat(ledger.purged).contains(key);
                boolean left = runs.keySet().stream()
                                .anyMatch(runId -> cluster.store
                                                .events(Cluster.SCOPE)
                                                .read(key, runId, 0, 1)
                                                .lastSeq()
                                        > 0)
                        || !cluster.store.artifacts(Cluster.SCOPE).list(key).isEmpty();
                assertThat(left && swept).as("content left under a retired key").isFalse();
            }
        });
    }

    private void subscribersGotTheirLogs() {
        for (Promises.Feed feed : promises.feeds) {
            assertThat(feed.ended || feed.error != null || feed.process.dead)
                    .as("a subscription came to an end")
                    .isTrue();
            assertThat(cluster.ledger.events.containsAll(feed.events))
                    .as("only committed events are delivered")
                    .isTrue();
            if (current(feed.runId)) {
                List<RunEvent> log = cluster.ledger.of(List.of(feed.runId));
                assertThat(feed.events).isEqualTo(feed.ended ? log : log.subList(0, feed.events.size()));
                if (feed.error != null && !feed.process.dead) {
                    cluster.requireFault(feed.error);
                }
            }
        }
    }

    private boolean current(String runId) {
        assertThat(cluster.ledger.keyOfRun).as("runs that the session has held").containsKey(runId);
        return cluster.ledger.keyOfRun.get(runId).equals(cluster.ledger.key);
    }
}
