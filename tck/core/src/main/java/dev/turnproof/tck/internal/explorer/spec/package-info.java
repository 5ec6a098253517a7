/** What a kind of subject tells the explorer about itself. */
@NullMarked
package dev.turnproof.tck.internal.explorer.spec;

import org.jspecify.annotations.NullMarked;
