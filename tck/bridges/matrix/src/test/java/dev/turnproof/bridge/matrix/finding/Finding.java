package dev.turnproof.bridge.matrix.finding;

import dev.turnproof.bridge.matrix.stock.Stock;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;

/** Describes what the kit found. The test that carries it shows the same without the kit. */
@Test
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Finding {
    String DISTINCT_IDS =
            "The kit takes ids that differ as Java strings to be different ids. The Javadoc does not say how ids are compared.";

    String GRAPH = "The kit expects of a saver what a compiled graph relies on. The interface documents no promise.";

    String RUNTIME = "What the kit expects of every runtime, and no sentence of the project's.";

    String title();

    /** Why it happens, and what follows from it. */
    String note();

    /** The rules that report it, the plainest first. */
    String[] rules();

    /** Words from the titles of the stories that report it, where a rule has several. */
    String[] stories() default {};

    /** Where it may show, the surest first. */
    Stock[] on();

    /** For a finding that fails a gate: the project's own sentence that it breaks, with its place. */
    String promise() default "";

    /** For a finding that fails a gate although it breaks no sentence of the project's: what the failure rests on. */
    String restsOn() default "";

    /** What the project's own documentation says of it, if anything. */
    String documented() default "";
}
