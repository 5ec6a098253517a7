/** The store ports over the pipe protocol, from both ends. */
@NullMarked
package dev.turnproof.tck.internal.store.pipe;

import org.jspecify.annotations.NullMarked;
