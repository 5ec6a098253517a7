/** The stored form of a session, and reading and writing it under its revision. */
@NullMarked
package dev.turnproof.engine.internal.session;

import org.jspecify.annotations.NullMarked;
