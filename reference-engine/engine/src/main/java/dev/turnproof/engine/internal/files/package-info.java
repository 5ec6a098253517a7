/** What a turn leaves beside its events: artifacts, traces and the model's notes. */
@NullMarked
package dev.turnproof.engine.internal.files;

import org.jspecify.annotations.NullMarked;
