/** The CI gate: its options, the baseline, and what makes a check pass. */
@NullMarked
package dev.turnproof.tck.internal.harness.gate;

import org.jspecify.annotations.NullMarked;
