package dev.turnproof.tck.internal.runtime.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.store.Store;
import dev.turnproof.api.store.StoreBuilder;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.runtime.engine.EngineRules;
import dev.turnproof.tck.internal.runtime.rules.RuntimeRules;
import dev.turnproof.tck.internal.runtime.scenario.StoryRules;
import dev.turnproof.tck.rule.RuleInfo;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The engine's rules on a store that is as narrow as a fixture may declare, and that holds the kit to it. */
class NarrowStoreTest {
    private static final Duration LAG = Duration.ofMillis(40);
    private static final DeclaredLimits LIMITS = DeclaredLimits.NONE
            .withUuidIds()
            .withRecordBytes(16_000)
            .withDepth(10)
            .withListLag(LAG)
            .refusing("\ud83d\ude42");

    private final MemoryStore memory = new MemoryStore();
    private final Set<Scope> scopes = ConcurrentHashMap.newKeySet();
    private final Set<Object> announced = ConcurrentHashMap.newKeySet();
    private final Map<Scope, Long> lastWrite = new ConcurrentHashMap<>();
    private final AtomicInteger callers = new AtomicInteger();
    private final Set<String> trespasses = ConcurrentHashMap.newKeySet();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void raisesNoFalseAlarmKeepsToTheLimitsAndCleansUp(boolean sessionsOnly) {
        try (Check check = Check.open(new Narrow(sessionsOnly), Settings.DEFAULT.withEffort(Effort.QUICK))) {
            assertThat(RuleInfo.allIn(RuntimeRules.class, StoryRules.class, EngineRules.class).stream()
                            .map(check::run))
                    .filteredOn(result -> result.status() != Status.PASSED)
                    .allSatisfy(result -> assertThat(result.message())
                            .containsAnyOf("does not claim KILLABLE", "stand-in was tried"));
        }

        assertThat(trespasses).isEmpty();
        assertThat(scopes)
                .isNotEmpty()
                .allSatisfy(scope -> assertThat(memory.sessions(scope)
                                .list(CatalogQuery.first(1))
                                .entries())
                        .isEmpty());
    }

    private <P> P guarded(Class<P> type, Scope scope, P port) {
        InvocationHandler guard = (proxy, method, arguments) -> {
            note(callers.incrementAndGet() == 1, "concurrent calls");
            try {
                inspect(scope, method.getName(), arguments);
                boolean lags = method.getName().equals("list")
                        && System.nanoTime() - lastWrite.getOrDefault(scope, 0L) < LAG.toNanos();
                return lags && type == SessionRepository.class
                        ? new CatalogPage(List.of(), null)
                        : method.invoke(port, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            } finally {
                callers.decrementAndGet();
            }
        };
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, guard));
    }

    private void inspect(Scope scope, String method, Object[] arguments) {
        note(scopes.contains(scope), "a scope that was not created");
        for (Object argument : arguments) {
            if (argument instanceof String id) {
                note(LIMITS.admitsId(id), "the id " + id);
            } else if (argument instanceof Session session) {
                note(LIMITS.admitsId(session.id()) && LIMITS.admitsRecord(session.json()), "a session past the limits");
                note(announced.contains(List.of(scope, session.id())), "a session that was not announced");
                lastWrite.put(scope, System.nanoTime());
            } else if (argument instanceof EventBatch || argument instanceof Artifact) {
                note(announced.contains(List.of(scope, arguments[0])), "a key that was not announced before " + method);
            }
        }
    }

    private void note(boolean kept, String trespass) {
        if (!kept) {
            trespasses.add(trespass);
        }
    }

    private final class Narrow implements StoreFixture {
        private final boolean sessionsOnly;

        Narrow(boolean sessionsOnly) {
            this.sessionsOnly = sessionsOnly;
        }

        @Override
        public Claims claims() {
            return Claims.of(Capability.DURABLE).within(LIMITS);
        }

        @Override
        public void createScope(Storage storage, Scope scope) {
            scopes.add(scope);
        }

        @Override
        public void announceSession(Storage storage, Scope scope, String sessionId) {
            announced.add(List.of(scope, sessionId));
        }

        @Override
        public Store open(Storage storage) {
            StoreBuilder store =
                    Store.builder().sessions(scope -> guarded(SessionRepository.class, scope, memory.sessions(scope)));
            return sessionsOnly
                    ? store.build()
                    : store.events(scope -> guarded(EventLog.class, scope, memory.events(scope)))
                            .artifacts(scope -> guarded(ArtifactRepository.class, scope, memory.artifacts(scope)))
                            .build();
        }
    }
}
