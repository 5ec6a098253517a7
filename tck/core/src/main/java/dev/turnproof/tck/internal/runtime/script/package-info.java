/** A model and tools that do what a rule tells them, in this process or over loopback HTTP. */
@NullMarked
package dev.turnproof.tck.internal.runtime.script;

import org.jspecify.annotations.NullMarked;
