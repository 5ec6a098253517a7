/** Reading a run's log as it grows. */
@NullMarked
package dev.turnproof.engine.internal.follow;

import org.jspecify.annotations.NullMarked;
