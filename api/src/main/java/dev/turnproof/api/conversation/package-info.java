/** A session as the reference engine shows it to hosts and remote clients, and the engine's refusals. */
@NullMarked
package dev.turnproof.api.conversation;

import org.jspecify.annotations.NullMarked;
