/** The rows that have a target. */
@NullMarked
package dev.turnproof.benchmarks.goal;

import org.jspecify.annotations.NullMarked;
