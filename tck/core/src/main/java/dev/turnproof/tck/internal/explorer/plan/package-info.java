/** A plan as plain data: a list of moves. */
@NullMarked
package dev.turnproof.tck.internal.explorer.plan;

import org.jspecify.annotations.NullMarked;
