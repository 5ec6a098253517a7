/** The reference engine: sessions, turns, runs and artifacts on any store. */
@NullMarked
package dev.turnproof.engine;

import org.jspecify.annotations.NullMarked;
