/** How a server and a client are plugged in, and the reference ones. */
@NullMarked
package dev.turnproof.tck.http.subject;

import org.jspecify.annotations.NullMarked;
