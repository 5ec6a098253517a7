/** Builds the plans that the rules for checkpoint savers play. */
@NullMarked
package dev.turnproof.tck.internal.checkpoint.plans;

import org.jspecify.annotations.NullMarked;
