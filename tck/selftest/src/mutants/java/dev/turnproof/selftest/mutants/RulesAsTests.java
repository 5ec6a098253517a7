package dev.turnproof.selftest.mutants;

import dev.turnproof.tck.StoreContract;
import dev.turnproof.tck.internal.store.powerloss.PowerLossRules;
import dev.turnproof.tck.internal.store.rules.StoreRules;
import dev.turnproof.tck.rule.RuleInfo;
import dev.turnproof.tck.runtime.reference.EngineFixture;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.help.PitHelpError;
import org.pitest.testapi.Configuration;
import org.pitest.testapi.TestGroupConfig;
import org.pitest.testapi.TestPluginFactory;
import org.pitest.testapi.TestSuiteFinder;
import org.pitest.testapi.TestUnit;
import org.pitest.testapi.TestUnitFinder;

/** Gives pitest each rule as a test, so that a mutant meets only the rules that reach it, cheapest first. */
public final class RulesAsTests implements TestPluginFactory, Configuration {
    @Override
    public TestUnitFinder testUnitFinder() {
        return (type, listener) -> type == RuleTest.class
                ? rules().stream().<TestUnit>map(RuleTest::new).toList()
                : List.of();
    }

    private static List<RuleInfo> rules() {
        return Boolean.getBoolean("mutants.engine")
                ? RuleInfo.allIn(StoreContract.class, EngineFixture.class)
                : RuleInfo.allIn(StoreRules.class, PowerLossRules.class);
    }

    @Override
    public TestSuiteFinder testSuiteFinder() {
        return type -> List.of();
    }

    @Override
    public Optional<PitHelpError> verifyEnvironment() {
        return Optional.empty();
    }

    @Override
    public int priority() {
        return 0;
    }

    @Override
    public Configuration createTestFrameworkConfiguration(
            TestGroupConfig groups,
            ClassByteArraySource source,
            Collection<String> excludedRunners,
            Collection<String> includedMethods) {
        return this;
    }

    @Override
    public String name() {
        return "turnproof";
    }

    @Override
    public String description() {
        return "Turnproof rules as tests";
    }
}
