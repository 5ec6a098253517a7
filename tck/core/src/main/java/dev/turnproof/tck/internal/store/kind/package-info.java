/** A store as a kind of subject: its driver, its wording, and what is plain in its calls. */
@NullMarked
package dev.turnproof.tck.internal.store.kind;

import org.jspecify.annotations.NullMarked;
