/** The benchmark program and its list of rows. */
@NullMarked
package dev.turnproof.benchmarks;

import org.jspecify.annotations.NullMarked;
