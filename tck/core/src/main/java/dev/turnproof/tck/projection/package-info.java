/** Rules for a client's reducer, which turns run events into a view, and the same cases as JSON vectors. */
@NullMarked
package dev.turnproof.tck.projection;

import org.jspecify.annotations.NullMarked;
