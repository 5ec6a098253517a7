/** What an author writes to plug in a saver of a graph's checkpoints. */
@NullMarked
package dev.turnproof.tck.checkpoint;

import org.jspecify.annotations.NullMarked;
