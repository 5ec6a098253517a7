/** What a failure shows, and its wording. */
@NullMarked
package dev.turnproof.tck.internal.harness.evidence;

import org.jspecify.annotations.NullMarked;
