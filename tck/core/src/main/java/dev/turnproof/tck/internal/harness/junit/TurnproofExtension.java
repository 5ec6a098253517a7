package dev.turnproof.tck.internal.harness.junit;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.gate.GateOptions;
import dev.turnproof.tck.internal.harness.gate.Outputs;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.rule.RuleInfo;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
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
    private static final Pattern CLASS_TEMPLATE = Pattern.compile("class-template:[^/]*$");

    @Override
    public void beforeAll(ExtensionContext context) {
        Class<?> testClass = context.getRequiredTestClass();
        if (!Contract.class.isAssignableFrom(testClass)) {
            // A nested class inherits the extension, but not the rules.
            return;
        }
        // The first class of a run gets the report folder, and each further one a folder inside it.
        Optional<Path> folder = Configuration.reportFolder(context)
                .map(shared -> isTaken(shared, context) ? shared.resolve(testClass.getName()) : shared);
        if (!ClassCheck.hasFailedBefore(testClass)) {
            folder.ifPresent(own -> Outputs.withdrawVerdict(own, testClass.getName(), Outputs.UNFINISHED));
        }
        try {
            GateOptions options = withOwnBaseline(Configuration.of(context), context);
            var check = new ClassCheck(
                    fixture(context), folder.map(options::withReport).orElse(options));
            context.getStore(NAMESPACE).put(testClass, check);
        } catch (CannotRunException e) {
            folder.ifPresent(own -> Outputs.withdrawVerdict(own, testClass.getName(), String.valueOf(e.getMessage())));
            throw e;
        }
    }

    private static Fixture fixture(ExtensionContext context) {
        String name = context.getRequiredTestClass().getName();
        // By its id, since a consumer's JUnit may be older than class templates.
        if (CLASS_TEMPLATE.matcher(context.getUniqueId()).find()) {
            // Every invocation would get the instances that the first had opened.
            throw new CannotRunException(
                    name + " is parameterized, but one check has one subject. Write a subclass for each.");
        }
        Object instance = context.getTestInstance()
                .orElseThrow(() -> new CannotRunException(
                        name + " is the fixture of all its rules, so remove its @TestInstance."));
        if (instance instanceof Fixture fixture) {
            return fixture;
        }
        throw new CannotRunException(name + " has rules, so it must also implement their fixture.");
    }

    private static GateOptions withOwnBaseline(GateOptions options, ExtensionContext context) {
        Optional<Path> shared = options.writeBaseline().filter(file -> isTaken(file, context));
        if (shared.isPresent()) {
            // Each would remove the other's entries as stale.
            throw new CannotRunException("Another test class has written the baseline " + shared.get()
                    + ". Run one class at a time, with a file for each.");
        }
        return options;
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
                : ConditionEvaluationResult.disabled(ClassCheck.notSelected(rule.get()));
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
            check(context).orElseThrow().run(RuleInfo.of(test.getExecutable()), context.getUniqueId());
        } else {
            invocation.proceed();
        }
    }

    /** Such a method may stop the server that the subject's instances and child JVMs are still connected to. */
    @Override
    public void interceptAfterAllMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        check(context).ifPresent(ClassCheck::release);
        invocation.proceed();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        check(context).ifPresent(check -> check.finish(System.out));
    }
}
