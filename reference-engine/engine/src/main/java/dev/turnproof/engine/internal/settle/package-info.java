/** Recovery: the steps that bring a session's head in line with its active run's log. */
@NullMarked
package dev.turnproof.engine.internal.settle;

import org.jspecify.annotations.NullMarked;
