/** What plans are made of, how it is crossed, and how much of it each effort tries. */
@NullMarked
package dev.turnproof.tck.internal.explorer.ingredient;

import org.jspecify.annotations.NullMarked;
