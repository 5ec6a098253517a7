/** Transcript stores as the explorer needs to know them: a driver, wording, and how to make a case plain. */
@NullMarked
package dev.turnproof.tck.internal.transcript.kind;

import org.jspecify.annotations.NullMarked;
