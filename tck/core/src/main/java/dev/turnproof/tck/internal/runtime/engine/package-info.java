/** Rules for what the reference engine promises beyond the invariants, checked over the subject's store. */
@NullMarked
package dev.turnproof.tck.internal.runtime.engine;

import org.jspecify.annotations.NullMarked;
