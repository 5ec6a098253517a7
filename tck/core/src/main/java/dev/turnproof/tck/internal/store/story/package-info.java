/** Random sequences of calls, for the properties. */
@NullMarked
package dev.turnproof.tck.internal.store.story;

import org.jspecify.annotations.NullMarked;
