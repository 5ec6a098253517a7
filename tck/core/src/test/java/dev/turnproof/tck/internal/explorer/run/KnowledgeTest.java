package dev.turnproof.tck.internal.explorer.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** On a register: a positive call writes its value, and 0 reads. */
class KnowledgeTest {
    private static final Spec<Integer, Integer, Integer> REGISTER = new Spec<>() {
        @Override
        public Object key(Integer call) {
            return "";
        }

        @Override
        public Integer initial(Integer call) {
            return 0;
        }

        @Override
        public Optional<Integer> step(Integer state, Integer call, Integer reply) {
            return Optional.of(stepUnseen(state, call)).filter(next -> writes(call) || reply.equals(state));
        }

        @Override
        public Integer stepUnseen(Integer state, Integer call) {
            return writes(call) ? call : state;
        }

        @Override
        public Mismatch mismatch(Integer state, Integer call, Integer reply) {
            return new Mismatch(MismatchKind.ALTERED, state.toString(), "");
        }

        @Override
        public boolean writes(Integer call) {
            return call > 0;
        }

        @Override
        public boolean isError(Integer reply) {
            return false;
        }

        @Override
        public List<Integer> readsAfter(List<Integer> writes, Integer state) {
            return List.of(0);
        }
    };

    private static Operation<Integer, Integer> made(int call, Integer reply, long start, long end) {
        return new Operation<>(Via.FIRST, 0, call, reply, start, end);
    }

    private static boolean accepts(List<List<Operation<Integer, Integer>>> batches, boolean settled) {
        var checker = new Checker<>(REGISTER);
        return batches.stream().allMatch(batch -> checker.accept(batch, settled).isEmpty());
    }

    @Test
    void aKilledWriteMayLandLateButNeverGoesAgain() {
        var killed = List.of(made(1, null, 0, 1));

        assertThat(accepts(List.of(killed, List.of(made(0, 0, 2, 3)), List.of(made(0, 1, 4, 5))), false))
                .isTrue();
        assertThat(accepts(List.of(killed, List.of(made(0, 1, 2, 3)), List.of(made(0, 0, 4, 5))), false))
                .isFalse();
    }

    @Test
    void aWriteThatAPowerLossCutCannotLandLate() {
        var cut = List.of(made(1, null, 0, 1));

        assertThat(accepts(List.of(cut, List.of(made(0, 1, 2, 3))), true)).isTrue();
        assertThat(accepts(List.of(cut, List.of(made(0, 0, 2, 3)), List.of(made(0, 1, 4, 5))), true))
                .isFalse();
    }

    @Test
    void judgingInBatchesAgreesWithTryingEveryOrderOfTheWholeHistory() {
        var random = new Random(42);
        var verdicts = new HashSet<Boolean>();
        for (int round = 0; round < 2_000; round++) {
            List<List<Operation<Integer, Integer>>> batches = List.of(batch(random, 0), batch(random, 100));
            boolean possible = someOrder(batches.stream().flatMap(List::stream).toList(), 0);
            assertThat(accepts(batches, false)).as("%s", batches).isEqualTo(possible);
            verdicts.add(possible);
        }
        assertThat(verdicts).containsOnly(true, false);
    }

    private static List<Operation<Integer, Integer>> batch(Random random, int from) {
        return IntStream.rangeClosed(0, random.nextInt(3))
                .mapToObj(i -> {
                    int start = from + 2 * random.nextInt(10);
                    int call = random.nextBoolean() ? 0 : 1 + random.nextInt(2);
                    Integer reply = call > 0 && random.nextInt(3) == 0 ? null : random.nextInt(3);
                    return made(call, reply, start, start + 1 + 2 * random.nextInt(6));
                })
                .toList();
    }

    private static boolean someOrder(List<Operation<Integer, Integer>> left, int state) {
        return left.stream().allMatch(call -> call.reply() == null)
                || left.stream()
                        .filter(next -> left.stream().allMatch(other -> other.deadline() > next.start()))
                        .anyMatch(next -> {
                            var rest = new ArrayList<>(left);
                            rest.remove(next);
                            return (next.call() > 0 || next.reply() == state)
                                    && someOrder(rest, REGISTER.stepUnseen(state, next.call()));
                        });
    }
}
