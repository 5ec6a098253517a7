/** The databases, stores and conversations that are measured. */
@NullMarked
package dev.turnproof.benchmarks.stage;

import org.jspecify.annotations.NullMarked;
