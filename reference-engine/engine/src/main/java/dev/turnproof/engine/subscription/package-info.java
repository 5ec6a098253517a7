/** Following a run's events without a thread for each subscriber. */
@NullMarked
package dev.turnproof.engine.subscription;

import org.jspecify.annotations.NullMarked;
