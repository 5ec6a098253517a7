/** Runs rules against a fixture, one at a time and under a watchdog. */
@NullMarked
package dev.turnproof.tck.check;

import org.jspecify.annotations.NullMarked;
