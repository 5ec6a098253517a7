/** The rules for a client's reducer, and their cases as JSON vectors. */
@NullMarked
package dev.turnproof.tck.internal.projection;

import org.jspecify.annotations.NullMarked;
