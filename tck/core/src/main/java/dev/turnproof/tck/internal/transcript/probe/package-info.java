/** What the transcript rules are written with. */
@NullMarked
package dev.turnproof.tck.internal.transcript.probe;

import org.jspecify.annotations.NullMarked;
