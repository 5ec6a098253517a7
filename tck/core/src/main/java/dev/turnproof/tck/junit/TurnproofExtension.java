package dev.turnproof.tck.junit;

import dev.turnproof.tck.check.Check;
import dev.turnproof.tck.check.Effort;
import dev.turnproof.tck.check.RuleResult;
import dev.turnproof.tck.check.Settings;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.rule.RuleInfo;
import java.lang.reflect.Method;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Hands each rule to the class's {@link Check}, and tells JUnit how it came out. */
final class TurnproofExtension implements ParameterResolver, InvocationInterceptor, AfterAllCallback {
    private @Nullable Check check;

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getDeclaringExecutable().isAnnotationPresent(Rule.class);
    }

    /** The check builds the probes itself, on the rule's own thread. */
    @Override
    public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return null;
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> test, ExtensionContext context)
            throws Throwable {
        if (!test.getExecutable().isAnnotationPresent(Rule.class)) {
            invocation.proceed();
            return;
        }
        invocation.skip();
        if (check == null) {
            Effort effort = context.getConfigurationParameter("turnproof.effort")
                    .map(name -> Effort.valueOf(name.toUpperCase(Locale.ROOT)))
                    .orElse(Effort.STANDARD);
            check = Check.open((Fixture) context.getRequiredTestInstance(), Settings.DEFAULT.withEffort(effort));
        }
        RuleResult result = check.run(RuleInfo.of(test.getExecutable()));
        switch (result.status()) {
            case PASSED -> {}
            case FAILED, INCONCLUSIVE, NOT_RUN -> throw new AssertionFailedError(result.message());
            case WARNED, KNOWN, NOT_APPLICABLE -> throw new TestAbortedException(result.message());
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (check != null) {
            check.close();
        }
    }
}
