/** Tools that a model may call, and extensions that add them to a turn. */
@NullMarked
package dev.turnproof.engine.tool;

import org.jspecify.annotations.NullMarked;
