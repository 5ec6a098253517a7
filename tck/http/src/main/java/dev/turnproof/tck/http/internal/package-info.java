/** What the fixtures and the probes of the wire rules share. */
@NullMarked
package dev.turnproof.tck.http.internal;

import org.jspecify.annotations.NullMarked;
