/** The six invariants, as rules for any runtime. */
@NullMarked
package dev.turnproof.tck.internal.runtime.rules;

import org.jspecify.annotations.NullMarked;
