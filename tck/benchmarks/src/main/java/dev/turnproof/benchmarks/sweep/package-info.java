/** The cost of each public operation on each store. */
@NullMarked
package dev.turnproof.benchmarks.sweep;

import org.jspecify.annotations.NullMarked;
