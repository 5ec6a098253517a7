/** The rules of the three store ports. */
@NullMarked
package dev.turnproof.tck.internal.store.rules;

import org.jspecify.annotations.NullMarked;
