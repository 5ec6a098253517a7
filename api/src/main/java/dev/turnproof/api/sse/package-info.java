/** Server-sent events, as the HTML standard defines them. */
@NullMarked
package dev.turnproof.api.sse;

import org.jspecify.annotations.NullMarked;
