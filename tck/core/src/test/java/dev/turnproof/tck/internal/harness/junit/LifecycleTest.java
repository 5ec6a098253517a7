package dev.turnproof.tck.internal.harness.junit;

import static dev.turnproof.tck.internal.harness.junit.Jupiter.failures;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.gate.Scripted;
import dev.turnproof.tck.junit.GateDefaults;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.testkit.engine.EngineExecutionResults;

/** A contract beside JUnit's own features. */
class LifecycleTest {
    private static final List<String> seen = new CopyOnWriteArrayList<>();

    private final Jupiter jupiter = new Jupiter();

    static class Sound extends Scripted {
        Sound() {
            super(Map.of());
        }
    }

    @BeforeEach
    void forget() {
        seen.clear();
    }

    static class OnItsOwnServer extends Sound {
        @BeforeAll
        static void start() {
            seen.add("start");
        }

        @Override
        public Storage provision(Storage storage) {
            seen.add("provision");
            return storage;
        }

        @Override
        public void release(Storage storage) {
            seen.add("release");
        }

        @AfterAll
        static void stop() {
            seen.add("stop");
        }
    }

    @Test
    void theSubjectIsReleasedBeforeTheClassTearsDown() {
        assertThat(failures(jupiter.run(Map.of(), OnItsOwnServer.class).allEvents()))
                .isEmpty();
        assertThat(seen).containsExactly("start", "provision", "release", "stop");
    }

    @Execution(ExecutionMode.CONCURRENT)
    static class Parallel extends Sound {
        @RegisterExtension
        static final BeforeEachCallback modes =
                context -> seen.add(context.getExecutionMode().name());
    }

    @Test
    void rulesTakeTurnsInAConcurrentClass() {
        EngineExecutionResults results =
                jupiter.run(Map.of("junit.jupiter.execution.parallel.enabled", "true"), Parallel.class);

        assertThat(failures(results.allEvents())).isEmpty();
        assertThat(seen).hasSize(4).containsOnly("SAME_THREAD");
    }

    @Test
    void theGateHoldsWithConditionsDeactivated() {
        EngineExecutionResults results =
                jupiter.run(Map.of("junit.jupiter.conditions.deactivate", "*", "turnproof.only", "scope"), Sound.class);

        results.testEvents()
                .assertStatistics(tests -> tests.succeeded(1).aborted(4).failed(0));
        assertThat(jupiter.printed()).contains("Conforms in the selected rules");
    }

    @GateDefaults({"seed=7", "effort=quick"})
    static class Enclosing {
        @Nested
        @GateDefaults("effort=thorough")
        class Faulty extends Scripted {
            Faulty() {
                super(Map.of("HIST-901", Status.FAILED));
            }
        }
    }

    @Test
    void aNestedClassAddsToTheDefaultsAroundIt() {
        assertThat(failures(jupiter.run(Map.of(), Enclosing.class).allEvents())).hasSize(1);
        assertThat(jupiter.printed()).contains("thorough effort with seed 7");
    }

    static class WithOwnTests extends Sound {
        @Nested
        class More {
            @Test
            void own() {
                seen.add("own");
            }
        }
    }

    @Test
    void aNestedClassWithoutRulesGetsNoVerdict() {
        assertThat(failures(jupiter.run(Map.of(), WithOwnTests.class).allEvents()))
                .isEmpty();
        assertThat(seen).containsExactly("own");
        assertThat(jupiter.printed()).containsOnlyOnce("Conforms");
    }

    @ParameterizedClass
    @ValueSource(strings = {"one database", "another"})
    static class Parameterized extends Sound {
        @Parameter
        String database;
    }

    @Test
    void aParameterizedClassDoesNotPassOnItsFirstStoreAlone() {
        assertThat(failures(jupiter.run(Map.of(), Parameterized.class).allEvents()))
                .singleElement()
                .asString()
                .contains("a subclass for each");
    }

    static class Racy extends Sound {
        @Override
        public void act(Trial trial) {
            seen.add(trial.rule().id());
            assertThat(seen).as("the first try").hasSizeGreaterThan(1);
        }
    }

    @Test
    void aRerunDoesNotUndoAFailure(@TempDir Path folder) {
        Map<String, String> options = Map.of("turnproof.only", "REV-901", "turnproof.report", folder.toString());
        jupiter.run(options, Racy.class);

        assertThat(failures(jupiter.run(options, Racy.class).allEvents()))
                .singleElement()
                .asString()
                .contains("REV-901: revision broken", "when it was run again");
        assertThat(folder.resolve("report.json")).content().contains("Does not conform");
    }

    @TestInstance(TestInstance.Lifecycle.PER_METHOD)
    static class PerMethod extends Sound {}

    @Test
    void anInstanceForEachRuleIsRefusedByName() {
        assertThat(failures(jupiter.run(Map.of(), PerMethod.class).allEvents()))
                .singleElement()
                .asString()
                .contains("@TestInstance");
    }
}
