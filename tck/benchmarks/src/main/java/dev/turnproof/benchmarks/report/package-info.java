/** Figures, their verdicts, and the files that show them. */
@NullMarked
package dev.turnproof.benchmarks.report;

import org.jspecify.annotations.NullMarked;
