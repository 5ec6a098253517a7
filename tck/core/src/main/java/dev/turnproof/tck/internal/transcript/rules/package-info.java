/** The rules of the transcript view. */
@NullMarked
package dev.turnproof.tck.internal.transcript.rules;

import org.jspecify.annotations.NullMarked;
