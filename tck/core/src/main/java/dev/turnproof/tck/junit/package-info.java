/** Runs rules as JUnit Jupiter tests. */
@NullMarked
package dev.turnproof.tck.junit;

import org.jspecify.annotations.NullMarked;
