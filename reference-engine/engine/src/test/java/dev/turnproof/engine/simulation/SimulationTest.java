package dev.turnproof.engine.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.ExpectedWarnings;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs the real engine through seeded schedules of races and faults. {@code -Dsimulation.schedules=100000} is the long version. */
@ExtendWith(ExpectedWarnings.class)
class SimulationTest {

    /** A site that was passed this often has had its chances. */
    private static final long OFTEN = 3_000;

    @Test
    void nothingIsLostRepeatedOrStuck() {
        long first = Long.getLong("simulation.first", 1);
        long schedules = Long.getLong("simulation.schedules", 500);
        var tally = new Faults.Tally();

        for (long seed = first; seed < first + schedules; seed++) {
            new Schedule(seed, new MemoryStore(), tally).run();
        }

        long struckByAll = tally.struck.values().stream()
                .filter(kinds -> kinds.size() == Faults.Kind.values().length)
                .count();
        System.out.printf(
                "%d schedules, %d faults; all three kinds struck at %d of %d sites%n",
                schedules, tally.faults, struckByAll, tally.passed.size());
        assertThat(tally.struck.keySet())
                .anyMatch(site -> site.endsWith("after joint(lease, opening)"))
                .anyMatch(site -> site.endsWith("after joint(ending, turn)"));
        tally.passed.forEach((site, times) -> {
            if (times >= OFTEN) {
                assertThat(tally.struck.get(site)).as(site).containsExactlyInAnyOrder(Faults.Kind.values());
            }
        });
    }

    @Test
    void turnsThatTheSessionStoreRefusesAreKeptAllTheSame() {
        long first = Long.getLong("simulation.first", 1);
        for (long seed = first; seed < first + Long.getLong("simulation.schedules", 500) / 5; seed++) {
            new Schedule(
                            seed,
                            seeingAppends((real, arguments) -> {
                                if (((Session) arguments[0])
                                        .items(SessionList.HISTORY)
                                        .toString()
                                        .contains("word1")) {
                                    throw new RejectedException("not that word");
                                }
                            }),
                            new Faults.Tally())
                    .run();
        }
    }

    @Test
    void seedRepeatsExactly() {
        for (long seed = 1; seed <= 20; seed++) {
            assertThat(new Schedule(seed, new MemoryStore(), new Faults.Tally()).run())
                    .isEqualTo(new Schedule(seed, new MemoryStore(), new Faults.Tally()).run());
        }
    }

    @Test
    void lastWriteWinningIsNoticed() {
        assertThatThrownBy(() -> {
                    for (long seed = 1; seed <= 200; seed++) {
                        Store broken = seeingAppends((real, arguments) -> arguments[1] = real.readHead(Cluster.SESSION)
                                .map(StoredSession::revision)
                                .orElse(0L));
                        new Schedule(seed, broken, new Faults.Tally()).run();
                    }
                })
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("Repeat with");
    }

    /** A new store whose session appends pass the hook first. */
    private static Store seeingAppends(BiConsumer<SessionRepository, Object[]> hook) {
        var real = new MemoryStore();
        return Store.builder()
                .sessions(scope -> seeingAppends(real.sessions(scope), hook))
                .rest(real)
                .build();
    }

    private static SessionRepository seeingAppends(
            SessionRepository real, BiConsumer<SessionRepository, Object[]> hook) {
        return (SessionRepository) Proxy.newProxyInstance(
                real.getClass().getClassLoader(),
                new Class<?>[] {SessionRepository.class},
                (proxy, method, arguments) -> {
                    if (method.getName().equals("append")) {
                        hook.accept(real, arguments);
                    }
                    try {
                        return method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
