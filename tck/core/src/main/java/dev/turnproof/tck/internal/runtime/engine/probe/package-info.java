/** How rules talk to the reference engine, and what is checked after each of them. */
@NullMarked
package dev.turnproof.tck.internal.runtime.engine.probe;

import org.jspecify.annotations.NullMarked;
