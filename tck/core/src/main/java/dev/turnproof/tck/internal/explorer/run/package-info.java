/** Plays moves, records one history, and judges it. */
@NullMarked
package dev.turnproof.tck.internal.explorer.run;

import org.jspecify.annotations.NullMarked;
