/** What the engine in this process and the engine behind HTTP share as runtimes. */
@NullMarked
package dev.turnproof.tck.internal.runtime.reference;

import org.jspecify.annotations.NullMarked;
