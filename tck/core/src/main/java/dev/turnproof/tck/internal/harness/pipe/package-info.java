/** The pipe protocol: subjects in other processes. */
@NullMarked
package dev.turnproof.tck.internal.harness.pipe;

import org.jspecify.annotations.NullMarked;
