/** What AG-UI and A2A both need of turns, and the engine does not offer in one call. Not API. */
@NullMarked
package dev.turnproof.server.internal.turn;

import org.jspecify.annotations.NullMarked;
