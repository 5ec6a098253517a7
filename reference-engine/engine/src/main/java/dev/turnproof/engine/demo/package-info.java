/** A scripted model and tools that show the engine with no key and no network. */
@NullMarked
package dev.turnproof.engine.demo;

import org.jspecify.annotations.NullMarked;
