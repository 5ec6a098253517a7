/** How rules and stories talk to a runtime, and what is checked after each of them. */
@NullMarked
package dev.turnproof.tck.internal.runtime.probe;

import org.jspecify.annotations.NullMarked;
