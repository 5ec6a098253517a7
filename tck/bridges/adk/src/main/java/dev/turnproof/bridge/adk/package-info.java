/** The transcript rules on Google ADK's session services. */
@NullMarked
package dev.turnproof.bridge.adk;

import org.jspecify.annotations.NullMarked;
