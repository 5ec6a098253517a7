/** A file system in memory that knows what has been synced, and can lose the rest. */
@NullMarked
package dev.turnproof.tck.internal.store.powerloss.disk;

import org.jspecify.annotations.NullMarked;
