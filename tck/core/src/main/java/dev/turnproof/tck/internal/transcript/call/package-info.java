/** Calls on a transcript store as data, made in this process or in a child. */
@NullMarked
package dev.turnproof.tck.internal.transcript.call;

import org.jspecify.annotations.NullMarked;
