/** Other libraries doing the same work, and the least that the work can cost. */
@NullMarked
package dev.turnproof.benchmarks.peer;

import org.jspecify.annotations.NullMarked;
