/** The transcript rules on Spring AI's chat memory. */
@NullMarked
package dev.turnproof.bridge.springai;

import org.jspecify.annotations.NullMarked;
