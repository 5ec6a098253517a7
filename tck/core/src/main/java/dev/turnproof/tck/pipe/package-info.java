/** A command that speaks the pipe protocol, as a subject. */
@NullMarked
package dev.turnproof.tck.pipe;

import org.jspecify.annotations.NullMarked;
