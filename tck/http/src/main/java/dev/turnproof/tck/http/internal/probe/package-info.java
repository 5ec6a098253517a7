/** What the wire rules call a server and a client with. */
@NullMarked
package dev.turnproof.tck.http.internal.probe;

import org.jspecify.annotations.NullMarked;
