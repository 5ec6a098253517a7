/** Scopes, ids, times and the limits on them. */
@NullMarked
package dev.turnproof.api.id;

import org.jspecify.annotations.NullMarked;
