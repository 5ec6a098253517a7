package dev.turnproof.tck.junit;

import dev.turnproof.tck.check.CannotRunException;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.gate.GateOptions;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.rule.RuleInfo;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Hands each rule of a test class to the gate. */
final class TurnproofExtension
        implements BeforeAllCallback, ExecutionCondition, ParameterResolver, InvocationInterceptor, AfterAllCallback {
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(TurnproofExtension.class);

    @Override
    public void beforeAll(ExtensionContext context) {
        Class<?> testClass = context.getRequiredTestClass();
        if (!Contract.class.isAssignableFrom(testClass)) {
            // A nested class inherits the extension, but not the rules.
            return;
        }
        if (!(context.getRequiredTestInstance() instanceof Fixture fixture)) {
            throw new CannotRunException(testClass.getName() + " has rules, so it must also implement their fixture.");
        }
        context.getStore(NAMESPACE)
                .put(testClass, new ClassCheck(fixture, withOwnFiles(Configuration.of(context), context)));
    }

    /** The first class of a run gets the report folder, and each further one a folder inside it. */
    private static GateOptions withOwnFiles(GateOptions options, ExtensionContext context) {
        Optional<Path> shared = options.writeBaseline().filter(file -> isTaken(file, context));
        if (shared.isPresent()) {
            // Each would remove the other's entries as stale.
            throw new CannotRunException("Another test class has written the baseline " + shared.get()
                    + ". Run one class at a time, with a file for each.");
        }
        return options.report()
                .filter(folder -> isTaken(folder, context))
                .map(folder -> options.withReport(
                        folder.resolve(context.getRequiredTestClass().getName())))
                .orElse(options);
    }

    /** Takes the path if no other class of this run has. */
    private static synchronized boolean isTaken(Path path, ExtensionContext context) {
        ExtensionContext.Store paths = context.getRoot().getStore(NAMESPACE);
        boolean taken = paths.get(path) != null;
        paths.put(path, true);
        return taken;
    }

    private static Optional<ClassCheck> check(ExtensionContext context) {
        return Optional.ofNullable(context.getStore(NAMESPACE).get(context.getRequiredTestClass(), ClassCheck.class));
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        Optional<RuleInfo> rule = context.getTestMethod()
                .filter(test -> test.isAnnotationPresent(Rule.class))
                .map(RuleInfo::of);
        return rule.isEmpty() || check(context).orElseThrow().selects(rule.get())
                ? ConditionEvaluationResult.enabled("")
                : ConditionEvaluationResult.disabled(rule.get().id() + " is not selected");
    }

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
        if (test.getExecutable().isAnnotationPresent(Rule.class)) {
            invocation.skip();
            check(context).orElseThrow().run(RuleInfo.of(test.getExecutable()));
        } else {
            invocation.proceed();
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        check(context).ifPresent(check -> check.finish(System.out));
    }
}
