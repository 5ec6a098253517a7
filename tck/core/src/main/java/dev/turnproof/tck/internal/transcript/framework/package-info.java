/** What a framework's own messages hold beyond the kit's: their parts, their fields and a session's state. */
@NullMarked
package dev.turnproof.tck.internal.transcript.framework;

import org.jspecify.annotations.NullMarked;
