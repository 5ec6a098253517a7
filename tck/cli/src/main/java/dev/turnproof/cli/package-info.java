/** The turnproof command. */
@NullMarked
package dev.turnproof.cli;

import org.jspecify.annotations.NullMarked;
