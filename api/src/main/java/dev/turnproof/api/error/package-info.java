/** The typed refusals and failures of the store ports. */
@NullMarked
package dev.turnproof.api.error;

import org.jspecify.annotations.NullMarked;
