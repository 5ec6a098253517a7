/** A2A 1.0 over JSON-RPC. A context is a session, and a task is a turn. Not API. */
@NullMarked
package dev.turnproof.server.internal.a2a;

import org.jspecify.annotations.NullMarked;
