/** What a failure shows, and its wording. */
@NullMarked
package dev.turnproof.tck.evidence;

import org.jspecify.annotations.NullMarked;
