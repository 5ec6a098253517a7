/** Runs rules as JUnit Jupiter tests. */
@NullMarked
package dev.turnproof.tck.internal.harness.junit;

import org.jspecify.annotations.NullMarked;
