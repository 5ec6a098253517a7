/** The rules of the transcript view. */
@NullMarked
package dev.turnproof.tck.transcript.rules;

import org.jspecify.annotations.NullMarked;
