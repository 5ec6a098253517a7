/** Plays plans on any kind of subject, judges them by its spec, and turns a failure into a diagnosis. */
@NullMarked
package dev.turnproof.tck.internal.explorer;

import org.jspecify.annotations.NullMarked;
