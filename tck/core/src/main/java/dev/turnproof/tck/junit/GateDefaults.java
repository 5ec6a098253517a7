package dev.turnproof.tck.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Options of the gate for one test class and those nested in it. A configuration parameter or an environment variable goes before them. */
@Inherited
@Documented
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface GateDefaults {
    /** Each as {@code name=value}, such as {@code "baseline=src/test/resources/known.txt"}. */
    String[] value();
}
