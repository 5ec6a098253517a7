/** Races and kills on a store, judged by linearizability. */
@NullMarked
package dev.turnproof.tck.internal.store.concurrent;

import org.jspecify.annotations.NullMarked;
