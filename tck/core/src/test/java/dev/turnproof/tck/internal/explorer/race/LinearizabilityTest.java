package dev.turnproof.tck.internal.explorer.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.turnproof.tck.internal.harness.check.Undecided;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LinearizabilityTest {
    private static final int READ = -1;

    /** A register: a call is a value to write or {@link #READ}, and a reply is the value read or written. */
    private static final Behaviour<Integer, Integer, Integer> REGISTER = new Behaviour<>() {
        @Override
        public Integer initial() {
            return 0;
        }

        @Override
        public Optional<Integer> step(Integer state, Integer call, Integer reply) {
            return Optional.of(stepUnseen(state, call)).filter(reply::equals);
        }

        @Override
        public Integer stepUnseen(Integer state, Integer call) {
            return call == READ ? state : call;
        }

        @Override
        public boolean changesNothing(Integer call, Integer reply) {
            return call == READ;
        }
    };

    private final Linearizability<Integer, Integer, Integer> checker =
            new Linearizability<>(REGISTER, Duration.ofMinutes(1));

    private static Operation<Integer, Integer> write(int value, long start, long end) {
        return new Operation<>("w", value, value, start, end);
    }

    private static Operation<Integer, Integer> unanswered(int value, long start, long end) {
        return new Operation<>("w", value, null, start, end);
    }

    private static Operation<Integer, Integer> read(int value, long start, long end) {
        return new Operation<>("r", READ, value, start, end);
    }

    @Test
    void aReadDuringAWriteMaySeeEitherValue() {
        assertThat(checker.check(List.of(write(1, 0, 9), read(0, 1, 2), read(1, 3, 4))))
                .isEmpty();
    }

    @Test
    void aReadAfterAWriteMaySeeOnlyTheNewValue() {
        var stale = read(0, 2, 3);

        assertThat(checker.check(List.of(write(1, 0, 1), stale)).orElseThrow().culprit())
                .isEqualTo(stale);
    }

    @Test
    void aValueMayNotGoBackDuringOneWrite() {
        var history = List.of(write(1, 0, 20), read(0, 1, 2), read(1, 3, 4), read(1, 5, 6), read(0, 7, 8));

        assertThat(checker.check(history).orElseThrow().history())
                .containsExactly(write(1, 0, 20), read(1, 3, 4), read(0, 7, 8));
    }

    @Test
    void anUnansweredWriteMayHappenLateOrNeverButNotTwiceOrEarly() {
        assertThat(checker.check(List.of(unanswered(1, 0, 1), read(0, 2, 3)))).isEmpty();
        assertThat(checker.check(List.of(unanswered(1, 0, 1), read(0, 2, 3), read(1, 4, 5))))
                .isEmpty();
        assertThat(checker.check(List.of(unanswered(1, 0, 1), read(1, 2, 3), write(2, 4, 5), read(1, 6, 7))))
                .isPresent();
        assertThat(checker.check(List.of(read(1, 0, 1), unanswered(1, 2, 3)))).isPresent();
    }

    @Test
    void agreesWithTryingEveryOrder() {
        var random = new Random(1);
        int possible = 0;
        for (int round = 0; round < 2_000; round++) {
            var history = new ArrayList<Operation<Integer, Integer>>();
            for (int i = 0; i < 6; i++) {
                int start = random.nextInt(12);
                int end = start + random.nextInt(6);
                int value = random.nextInt(3);
                history.add(List.of(read(value, start, end), write(value, start, end), unanswered(value, start, end))
                        .get(random.nextInt(5) / 2));
            }
            boolean expected = someOrderWorks(history, 0);
            possible += expected ? 1 : 0;

            assertThat(checker.check(history).isEmpty()).as("%s", history).isEqualTo(expected);
        }
        assertThat(possible).isBetween(200, 1_800);
    }

    private static boolean someOrderWorks(List<Operation<Integer, Integer>> left, int state) {
        if (left.stream().allMatch(call -> call.reply() == null)) {
            return true;
        }
        return IntStream.range(0, left.size()).anyMatch(i -> {
            var rest = new ArrayList<>(left);
            var call = rest.remove(i);
            int next = call.call() == READ ? state : call.call();
            return rest.stream().noneMatch(other -> other.reply() != null && other.end() < call.start())
                    && (call.reply() == null || call.reply() == next)
                    && someOrderWorks(rest, next);
        });
    }

    @Test
    void aSearchThatRunsOutOfTimeDecidesNothing() {
        var history = List.of(write(1, 0, 1), write(2, 2, 3), read(2, 4, 5));

        assertThatExceptionOfType(Undecided.class)
                .isThrownBy(() -> new Linearizability<>(REGISTER, Duration.ZERO).check(history));
    }
}
