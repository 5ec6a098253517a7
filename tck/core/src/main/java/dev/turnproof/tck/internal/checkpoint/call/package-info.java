/** The calls on a checkpoint saver and their replies, as plain data. */
@NullMarked
package dev.turnproof.tck.internal.checkpoint.call;

import org.jspecify.annotations.NullMarked;
