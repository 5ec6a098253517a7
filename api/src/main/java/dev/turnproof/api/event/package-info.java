/** The event log port and its records. */
@NullMarked
package dev.turnproof.api.event;

import org.jspecify.annotations.NullMarked;
