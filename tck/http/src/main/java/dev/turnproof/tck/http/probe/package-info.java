/** What the wire rules call a server and a client with. */
@NullMarked
package dev.turnproof.tck.http.probe;

import org.jspecify.annotations.NullMarked;
