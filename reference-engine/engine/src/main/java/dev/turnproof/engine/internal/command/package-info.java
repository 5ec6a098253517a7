/** The commands that start, answer and cancel runs. */
@NullMarked
package dev.turnproof.engine.internal.command;

import org.jspecify.annotations.NullMarked;
