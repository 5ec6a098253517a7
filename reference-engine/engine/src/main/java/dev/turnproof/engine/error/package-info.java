/** The engine's refusals. Those of a store pass through as they are. */
@NullMarked
package dev.turnproof.engine.error;

import org.jspecify.annotations.NullMarked;
