/** The three ports together. */
@NullMarked
package dev.turnproof.api.store;

import org.jspecify.annotations.NullMarked;
