/** The wire rules. */
@NullMarked
package dev.turnproof.tck.http.internal.rules;

import org.jspecify.annotations.NullMarked;
