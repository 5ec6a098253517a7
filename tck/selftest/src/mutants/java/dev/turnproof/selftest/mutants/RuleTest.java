package dev.turnproof.selftest.mutants;

import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.Locale;
import java.util.Optional;
import org.pitest.testapi.AbstractTestUnit;
import org.pitest.testapi.Description;
import org.pitest.testapi.ResultCollector;

/** One rule on new storage. The shipped stores keep every SHOULD too, so a warning also kills a mutant. */
final class RuleTest extends AbstractTestUnit {
    private static final Settings SETTINGS = Settings.DEFAULT.withEffort(
            Effort.valueOf(System.getProperty("mutants.effort").toUpperCase(Locale.ROOT)));

    private final RuleInfo rule;

    RuleTest(RuleInfo rule) {
        super(new Description(rule.id(), RuleTest.class));
        this.rule = rule;
    }

    @Override
    public void execute(ResultCollector results) {
        results.notifyStart(getDescription());
        objection()
                .ifPresentOrElse(
                        why -> results.notifyEnd(getDescription(), new AssertionError(why)),
                        () -> results.notifyEnd(getDescription()));
    }

    private Optional<String> objection() {
        try (Check check = Check.open(InOneProcess.of(System.getProperty("mutants.store")), SETTINGS)) {
            RuleResult result = check.run(rule);
            Status status = result.status();
            boolean accepted = status == Status.PASSED || status == Status.NOT_APPLICABLE;
            return accepted ? Optional.empty() : Optional.of(result.message());
        } catch (CannotRunException e) {
            return Optional.of(e.toString());
        }
    }
}
