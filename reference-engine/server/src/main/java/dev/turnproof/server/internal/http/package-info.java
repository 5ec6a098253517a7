/** Requests, answers and streams on Jetty, for every protocol that the server speaks. Not API. */
@NullMarked
package dev.turnproof.server.internal.http;

import org.jspecify.annotations.NullMarked;
