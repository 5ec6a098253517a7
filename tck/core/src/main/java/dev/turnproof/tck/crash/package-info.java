/** Picks the moment of a kill. */
@NullMarked
package dev.turnproof.tck.crash;

import org.jspecify.annotations.NullMarked;
