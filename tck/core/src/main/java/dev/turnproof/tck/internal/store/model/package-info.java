/** The store contract as a model, which says what each call should answer. */
@NullMarked
package dev.turnproof.tck.internal.store.model;

import org.jspecify.annotations.NullMarked;
