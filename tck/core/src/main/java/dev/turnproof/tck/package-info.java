/** The contracts that a test class implements. */
@NullMarked
package dev.turnproof.tck;

import org.jspecify.annotations.NullMarked;
