/** The transcript rules on spring-ai-session. */
@NullMarked
package dev.turnproof.bridge.springaisession;

import org.jspecify.annotations.NullMarked;
