/** Workers, which claim ready runs, hold their leases and execute them. */
@NullMarked
package dev.turnproof.engine.internal.work;

import org.jspecify.annotations.NullMarked;
