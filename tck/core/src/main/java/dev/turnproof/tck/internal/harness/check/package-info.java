/** Runs rules against a fixture, one at a time and under a watchdog. */
@NullMarked
package dev.turnproof.tck.internal.harness.check;

import org.jspecify.annotations.NullMarked;
