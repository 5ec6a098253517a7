/** The wire rules. */
@NullMarked
package dev.turnproof.tck.http.rules;

import org.jspecify.annotations.NullMarked;
