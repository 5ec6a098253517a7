/** What store rules are written with: handles whose every reply is judged by the model. */
@NullMarked
package dev.turnproof.tck.internal.store.probe;

import org.jspecify.annotations.NullMarked;
