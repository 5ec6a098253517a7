/** Runs calls at the same time, and decides whether their answers are possible. */
@NullMarked
package dev.turnproof.tck.internal.explorer.race;

import org.jspecify.annotations.NullMarked;
