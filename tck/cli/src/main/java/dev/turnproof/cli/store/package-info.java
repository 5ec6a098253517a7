/** Fixtures for the stores that ship with the kit. */
@NullMarked
package dev.turnproof.cli.store;

import org.jspecify.annotations.NullMarked;
