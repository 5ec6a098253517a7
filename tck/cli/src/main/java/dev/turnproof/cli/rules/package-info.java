/** The rules command, which also writes the rule reference. */
@NullMarked
package dev.turnproof.cli.rules;

import org.jspecify.annotations.NullMarked;
