package dev.turnproof.tck.internal.runtime.stage;

import dev.turnproof.engine.Engine;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.QuietLog;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Instances;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.pipe.Hello;
import dev.turnproof.tck.internal.harness.pipe.Pipe;
import dev.turnproof.tck.internal.runtime.pipe.RuntimeView;
import dev.turnproof.tck.pipe.CommandFixture;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.RuntimeFixture;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A subject that is itself a runtime: a Java fixture, or a command with the runtime port. */
final class OwnRuntimes implements Runtimes {
    private final Trial trial;
    private final Set<Feature> features;
    private final ScriptedSetup stage;
    private final Instances<RuntimeView.Instance> instances;

    OwnRuntimes(Trial trial, Set<Feature> features, Script script) {
        this.trial = trial;
        this.features = trial.subject().fixture() instanceof LaunchingFixture launching
                ? launching.featuresFor(trial.rule())
                : features;
        stage = trial.subject()
                .shared(
                        ScriptedSetup.class,
                        ScriptedSetup.class,
                        () -> new ScriptedSetup(trial.subject().storage()));
        QuietLog.during(trial.subject(), Engine.class);
        stage.play(script.watchedModel(), script.watchedTools());
        instances = Instances.of(trial, new RuntimeView(stage));
    }

    /** Empty if the fixture opens no runtime. */
    static Optional<Set<Feature>> featuresOf(Fixture fixture) {
        if (fixture instanceof CommandFixture command) {
            Hello hello = command.hello();
            return hello.ports().contains(RuntimeView.PORT)
                    ? Optional.of(Arrays.stream(Feature.values())
                            .filter(feature -> hello.capabilities().contains(feature.toString()))
                            .collect(Collectors.toSet()))
                    : Optional.empty();
        }
        return fixture instanceof RuntimeFixture runtime ? Optional.of(runtime.features()) : Optional.empty();
    }

    @Override
    public Set<Feature> features() {
        return features;
    }

    @Override
    public List<String> unknownRequests() {
        return stage.unknownRequests();
    }

    @Override
    public boolean has(Capability capability) {
        return trial.claims().has(capability);
    }

    @Override
    public synchronized AgentRuntime get(Via via) {
        return instances
                .get(trial, trial.subject().fixture() instanceof LaunchingFixture ? Via.FIRST : via)
                .runtime();
    }

    @Override
    public void restart() {
        instances.restart(trial);
    }

    @Override
    public void kill() {
        if (trial.subject().fixture() instanceof LaunchingFixture launching) {
            launching.killServer();
        } else {
            instances.pipe(trial, Via.CHILD).ifPresent(Pipe::noteDescendants);
            instances.kill(Via.CHILD);
        }
        // The other processes were told the time when they opened.
        instances.restart(trial);
        stage.clock().skip(AFTER_A_KILL);
    }

    @Override
    public void close() {}
}
