/** A client of the reference engine's HTTP API that recovers from lost connections. */
@NullMarked
package dev.turnproof.client;

import org.jspecify.annotations.NullMarked;
