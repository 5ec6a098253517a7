/** Finds by experiment what a failure needs. */
@NullMarked
package dev.turnproof.tck.internal.explorer.shrink;

import org.jspecify.annotations.NullMarked;
