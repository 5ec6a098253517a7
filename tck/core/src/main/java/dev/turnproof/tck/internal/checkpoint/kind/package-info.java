/** Checkpoint savers as a kind of subject for the explorer: the spec, the driver and the wording. */
@NullMarked
package dev.turnproof.tck.internal.checkpoint.kind;

import org.jspecify.annotations.NullMarked;
