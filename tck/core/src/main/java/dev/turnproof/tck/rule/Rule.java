package dev.turnproof.tck.rule;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Marks a default method of a contract as a rule. Its {@link org.junit.jupiter.api.Tag} names its {@link Family}. Each
 * parameter is a probe: the running trial, or any class with a public constructor that takes it.
 */
@Test
@Execution(ExecutionMode.SAME_THREAD)
@Documented
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Rule {
    /** The newest rule set. */
    int LATEST_RULESET = 2;

    /** The family's prefix and a number, such as {@code REV-02}. It never changes. */
    String id();

    /** The promise, in one sentence. */
    String text();

    /** What most likely breaks it, as a phrase that follows "Likely cause:". */
    String cause();

    Level level() default Level.MUST;

    Phase phase() default Phase.EXAMPLE;

    /** The rule set that introduced it. */
    int since() default 1;
}
