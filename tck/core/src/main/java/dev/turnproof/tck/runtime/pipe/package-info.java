/** The runtime port of the pipe protocol. */
@NullMarked
package dev.turnproof.tck.runtime.pipe;

import org.jspecify.annotations.NullMarked;
