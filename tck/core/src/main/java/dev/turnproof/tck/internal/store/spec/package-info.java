/** The store contract as a spec for the explorer. */
@NullMarked
package dev.turnproof.tck.internal.store.spec;

import org.jspecify.annotations.NullMarked;
