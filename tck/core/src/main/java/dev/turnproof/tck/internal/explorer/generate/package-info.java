/** Awkward values and near-identical ids, and the runner of properties. */
@NullMarked
package dev.turnproof.tck.internal.explorer.generate;

import org.jspecify.annotations.NullMarked;
