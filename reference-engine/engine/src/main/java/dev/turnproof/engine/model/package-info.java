/** What the engine needs from a language model. */
@NullMarked
package dev.turnproof.engine.model;

import org.jspecify.annotations.NullMarked;
