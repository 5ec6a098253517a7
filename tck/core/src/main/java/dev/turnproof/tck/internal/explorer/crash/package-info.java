/** Picks the moment of a kill. */
@NullMarked
package dev.turnproof.tck.internal.explorer.crash;

import org.jspecify.annotations.NullMarked;
