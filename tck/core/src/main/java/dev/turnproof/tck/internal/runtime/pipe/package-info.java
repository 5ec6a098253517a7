/** The runtime port of the pipe protocol. */
@NullMarked
package dev.turnproof.tck.internal.runtime.pipe;

import org.jspecify.annotations.NullMarked;
