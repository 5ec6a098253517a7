/** Conversations as a kind of subject of the explorer: their calls, how they are generated, played and made plain. */
@NullMarked
package dev.turnproof.tck.internal.runtime.generated;

import org.jspecify.annotations.NullMarked;
