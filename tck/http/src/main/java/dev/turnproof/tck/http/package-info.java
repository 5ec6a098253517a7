/** The contract for a server, and a client, of the reference engine's HTTP API. */
@NullMarked
package dev.turnproof.tck.http;

import org.jspecify.annotations.NullMarked;
