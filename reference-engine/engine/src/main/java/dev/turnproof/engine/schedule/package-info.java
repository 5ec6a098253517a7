/** The engine's threads, timers and waits, which a simulation can replace. */
@NullMarked
package dev.turnproof.engine.schedule;

import org.jspecify.annotations.NullMarked;
