/** What the shipped stores and the engine agree on beyond the ports. */
@NullMarked
package dev.turnproof.api.internal;

import org.jspecify.annotations.NullMarked;
