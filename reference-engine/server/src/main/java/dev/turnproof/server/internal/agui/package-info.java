/** AG-UI 1.0 over server-sent events. A thread is a session, and a run is a run. Not API. */
@NullMarked
package dev.turnproof.server.internal.agui;

import org.jspecify.annotations.NullMarked;
