/** The messages that a model sees. */
@NullMarked
package dev.turnproof.api.message;

import org.jspecify.annotations.NullMarked;
