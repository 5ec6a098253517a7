/** Opens, restarts and kills the runtime that a rule talks to: the subject's own, or the engine over its store. */
@NullMarked
package dev.turnproof.tck.internal.runtime.stage;

import org.jspecify.annotations.NullMarked;
