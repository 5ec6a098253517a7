/** The model and tool loop of one run. */
@NullMarked
package dev.turnproof.engine.internal.loop;

import org.jspecify.annotations.NullMarked;
