/** The transcript view: any store that saves, loads and deletes messages by key. */
@NullMarked
package dev.turnproof.tck.transcript;

import org.jspecify.annotations.NullMarked;
