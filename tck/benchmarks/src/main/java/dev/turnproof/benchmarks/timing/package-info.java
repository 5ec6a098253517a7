/** Times operations side by side with JMH. */
@NullMarked
package dev.turnproof.benchmarks.timing;

import org.jspecify.annotations.NullMarked;
