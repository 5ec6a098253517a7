/** What the engine in this process and the engine behind HTTP share as runtimes. */
@NullMarked
package dev.turnproof.tck.runtime.reference.internal;

import org.jspecify.annotations.NullMarked;
