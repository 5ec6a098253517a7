/** What a rule is, and how rules are found. */
@NullMarked
package dev.turnproof.tck.rule;

import org.jspecify.annotations.NullMarked;
