package dev.turnproof.tck.internal.harness.junit;

import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.Comparator;
import org.junit.jupiter.api.MethodDescriptor;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.MethodOrdererContext;

/** Runs a class's own tests first, then the rules in the same order as the command line. */
final class RunningOrder implements MethodOrderer {
    @Override
    public void orderMethods(MethodOrdererContext context) {
        context.getMethodDescriptors()
                .sort(Comparator.comparing(
                        (MethodDescriptor test) -> test.isAnnotated(Rule.class) ? RuleInfo.of(test.getMethod()) : null,
                        Comparator.nullsFirst(RuleInfo.RUNNING_ORDER)));
    }
}
