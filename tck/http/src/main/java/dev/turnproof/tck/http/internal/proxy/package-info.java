/** A loopback proxy that can cut, stall, re-chunk and rewrite what passes through it. */
@NullMarked
package dev.turnproof.tck.http.internal.proxy;

import org.jspecify.annotations.NullMarked;
