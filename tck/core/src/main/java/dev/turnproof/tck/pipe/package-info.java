/** The pipe protocol: subjects in other processes. */
@NullMarked
package dev.turnproof.tck.pipe;

import org.jspecify.annotations.NullMarked;
