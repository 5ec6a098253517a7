/** The rules for checkpoint savers. A MUST is what a graph relies on, or what the fixture claims; the rest is SHOULD. */
@NullMarked
package dev.turnproof.tck.internal.checkpoint.rules;

import org.jspecify.annotations.NullMarked;
