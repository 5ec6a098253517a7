/** The reference engine behind the runtime view. */
@NullMarked
package dev.turnproof.tck.runtime.reference;

import org.jspecify.annotations.NullMarked;
