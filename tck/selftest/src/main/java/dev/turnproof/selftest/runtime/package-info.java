/** Faulty runtimes and engines, each a few lines on top of a sound one. */
@NullMarked
package dev.turnproof.selftest.runtime;

import org.jspecify.annotations.NullMarked;
