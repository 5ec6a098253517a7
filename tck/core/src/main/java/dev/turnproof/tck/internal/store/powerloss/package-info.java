/** Rules that cut the power at every step of a store's writes. */
@NullMarked
package dev.turnproof.tck.internal.store.powerloss;

import org.jspecify.annotations.NullMarked;
