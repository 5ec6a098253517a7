/** The engine's settings, and the retrying and interrupting that all its parts share. */
@NullMarked
package dev.turnproof.engine.internal.config;

import org.jspecify.annotations.NullMarked;
