/** What the author of an agent runtime writes to plug it in. */
@NullMarked
package dev.turnproof.tck.runtime;

import org.jspecify.annotations.NullMarked;
