/** A client for OpenAI-compatible chat completion endpoints. */
@NullMarked
package dev.turnproof.engine.model.openai;

import org.jspecify.annotations.NullMarked;
