/** What a correct transcript store answers. */
@NullMarked
package dev.turnproof.tck.internal.transcript.spec;

import org.jspecify.annotations.NullMarked;
