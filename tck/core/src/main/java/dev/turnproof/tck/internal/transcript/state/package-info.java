/** The state of sessions, where a framework has one: a second spec for the same driver. */
@NullMarked
package dev.turnproof.tck.internal.transcript.state;

import org.jspecify.annotations.NullMarked;
