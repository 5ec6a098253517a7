/** The stored form of a run's events, and the fold that turns them into a turn. */
@NullMarked
package dev.turnproof.engine.internal.log;

import org.jspecify.annotations.NullMarked;
