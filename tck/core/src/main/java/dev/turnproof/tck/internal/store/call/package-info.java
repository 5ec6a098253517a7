/** The calls of the three ports and their replies, as values. */
@NullMarked
package dev.turnproof.tck.internal.store.call;

import org.jspecify.annotations.NullMarked;
