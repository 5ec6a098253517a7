package dev.turnproof.jdbc.chaos;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnproof.api.conversation.ChatMessage;
import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.jdbc.chaos.User.Witnessed;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Three engine processes on one PostgreSQL. Set {@code turnproof.test.faults} for a longer run. */
class ChaosTest {
    private static final int FAULTS = Integer.getInteger("turnproof.test.faults", 6);
    private static final int SESSIONS = 6;
    /** Two to a session, so that prompts queue. */
    private static final int USERS = 2 * SESSIONS;

    private final Queue<Witnessed> turns = new ConcurrentLinkedQueue<>();

    @TempDir
    Path directory;

    /** Nobody polls or renews a lease within this test, so only LISTEN and NOTIFY can carry the news. */
    @Test
    void aRunIsFollowedAnsweredAndCancelledOnOtherNodes() throws Exception {
        try (var cluster = new Cluster(directory, Duration.ofHours(1), Duration.ofHours(1))) {
            var user = new User(cluster, "s", 0, Cluster.PATIENCE);
            user.call(0, "create", JsonObject.EMPTY);
            String stall = Story.STALL.prompt("b");

            turns.add(user.takeTurn(Story.QUESTION.prompt("a")));
            turns.add(user.takeTurn(stall));

            assertThat(turns).extracting(ChaosTest::outcome).containsExactly(Outcome.COMPLETED, Outcome.CANCELLED);
            await().atMost(Cluster.PATIENCE).until(() -> cluster.journal().contains(stall + Node.STOPPED));
            checkSession(user, cluster.journal());
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "stops PostgreSQL with a signal")
    void nothingAcknowledgedIsLostNoToolRunsTwiceAndEveryRunEnds() throws Exception {
        try (var cluster = new Cluster(directory, Duration.ofMillis(1_500), Duration.ofMillis(200))) {
            List<User> users = IntStream.range(0, USERS)
                    .mapToObj(i -> new User(cluster, "s" + i % SESSIONS, i + i / SESSIONS, Duration.ofSeconds(2)))
                    .toList();
            users.subList(0, SESSIONS).forEach(user -> user.call(0, "create", JsonObject.EMPTY));
            var busy = new AtomicBoolean(true);
            var load = CompletableFuture.allOf(IntStream.range(0, USERS)
                    .mapToObj(i -> CompletableFuture.runAsync(
                            () -> keepTalking(users.get(i), i, busy), work -> new Thread(work).start()))
                    .toArray(CompletableFuture[]::new));

            try {
                injectFaults(cluster, load);
            } finally {
                busy.set(false);
                load.get();
            }

            List<String> journal = cluster.journal();
            assertThat(journal).as("tool executions").doesNotHaveDuplicates();
            users.subList(0, SESSIONS).forEach(user -> checkSession(user, journal));
            assertThat(turns).extracting(ChaosTest::outcome).contains(Outcome.COMPLETED, Outcome.CANCELLED);
            System.out.printf(
                    "%d faults, %d events, %d tool executions, turns: %s%n",
                    FAULTS,
                    turns.stream().mapToInt(turn -> turn.events().size()).sum(),
                    journal.stream()
                            .filter(line -> !line.endsWith(Node.STOPPED))
                            .count(),
                    turns.stream().collect(groupingBy(ChaosTest::outcome, TreeMap::new, counting())));
        }
    }

    private void keepTalking(User user, int number, AtomicBoolean busy) {
        List<Story> stories = List.of(Story.values());
        for (int turn = 0; busy.get(); turn++) {
            Story story = stories.get((number + turn) % stories.size());
            turns.add(user.takeTurn(story.prompt(number + "." + turn)));
        }
    }

    /** Each fault waits for the load to get going again, so that it finds turns under way. */
    private void injectFaults(Cluster cluster, CompletableFuture<Void> load) throws Exception {
        var random = new Random(Long.getLong("turnproof.test.seed", 42));
        for (int fault = 0; fault < FAULTS && !load.isDone(); fault++) {
            int due = turns.size() + USERS + random.nextInt(2 * USERS);
            await().atMost(Cluster.PATIENCE).until(() -> turns.size() >= due || load.isDone());
            switch (fault % 3) {
                case 0 -> cluster.killAndRestart(random.nextInt(Cluster.NODES));
                case 1 -> cluster.cutConnections();
                default -> cluster.crashAndRestartDatabase();
            }
        }
    }

    private void checkSession(User user, List<String> journal) {
        var stored =
                Conversation.fromJson(user.call(0, "read", JsonObject.EMPTY).asObject());
        List<Witnessed> witnessed = turns.stream()
                .filter(turn -> turn.session().equals(user.session()))
                .toList();
        List<String> said = stored.messages().stream().map(ChatMessage::text).toList();

        assertThat(stored.activeTurn()).isNull();
        assertThat(stored.queue()).isEmpty();
        assertThat(stored.turns())
                .extracting(Turn::id)
                .containsExactlyInAnyOrderElementsOf(
                        witnessed.stream().map(Witnessed::firstRun).toList());
        for (Witnessed turn : witnessed) {
            Turn record = stored.turns().stream()
                    .filter(one -> one.id().equals(turn.firstRun()))
                    .findAny()
                    .orElseThrow();
            assertThat(record.outcome()).as(turn.prompt()).isEqualTo(outcome(turn));
            assertThat(said).containsOnlyOnce(turn.prompt());
            assertThat(turn.events()).as(turn.prompt()).isEqualTo(storedEvents(user, record));
            if (turn.ending() instanceof Payload.RunFailed failed) {
                assertThat(failed.failure().code()).isIn(FailureCode.EXECUTION_LOST, FailureCode.STORAGE);
            } else if (record.outcome() == Outcome.COMPLETED) {
                assertThat(record.summary()).contains(Story.LAST_WORDS);
                assertThat(Story.of(turn.prompt()).queries(turn.prompt())).allMatch(journal::contains);
            }
        }
    }

    private static List<RunEvent> storedEvents(User user, Turn turn) {
        var events = new ArrayList<RunEvent>();
        for (String run : turn.runIds()) {
            var page = RunPage.fromJson(
                    user.call(0, "events", JsonObject.EMPTY.with("run", run)).asObject());
            assertThat(page.closed()).isTrue();
            events.addAll(page.events());
        }
        return events;
    }

    private static Outcome outcome(Witnessed turn) {
        if (turn.ending() instanceof Payload.RunFailed failed) {
            return failed.outcome();
        }
        return turn.ending() instanceof Payload.RunCompleted ? Outcome.COMPLETED : Outcome.CANCELLED;
    }
}
