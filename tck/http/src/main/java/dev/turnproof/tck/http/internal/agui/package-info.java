/** AG-UI 1.0 as a runtime, and what its specification says about endings and interrupts. */
@NullMarked
package dev.turnproof.tck.http.internal.agui;

import org.jspecify.annotations.NullMarked;
