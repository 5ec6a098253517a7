/** A session as the reference engine shows it to hosts and remote clients. */
@NullMarked
package dev.turnproof.api.conversation;

import org.jspecify.annotations.NullMarked;
