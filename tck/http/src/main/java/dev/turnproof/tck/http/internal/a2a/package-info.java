/** A2A 1.0 as a runtime, and what its specification says about a task's ending and about resubscribing. */
@NullMarked
package dev.turnproof.tck.http.internal.a2a;

import org.jspecify.annotations.NullMarked;
