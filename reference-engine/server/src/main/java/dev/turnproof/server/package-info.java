/** The reference engine over HTTP and server-sent events. */
@NullMarked
package dev.turnproof.server;

import org.jspecify.annotations.NullMarked;
