/** Options of the gate for a JUnit test class. */
@NullMarked
package dev.turnproof.tck.junit;

import org.jspecify.annotations.NullMarked;
