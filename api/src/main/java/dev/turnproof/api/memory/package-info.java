/** A store that keeps everything on the heap. */
@NullMarked
package dev.turnproof.api.memory;

import org.jspecify.annotations.NullMarked;
