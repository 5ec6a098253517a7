/** What the bridges to the graph frameworks share. */
@NullMarked
package dev.turnproof.tck.internal.checkpoint.graph;

import org.jspecify.annotations.NullMarked;
