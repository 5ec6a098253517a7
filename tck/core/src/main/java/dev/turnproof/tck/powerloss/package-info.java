/** Rules that cut the power at every step of a store's writes. */
@NullMarked
package dev.turnproof.tck.powerloss;

import org.jspecify.annotations.NullMarked;
