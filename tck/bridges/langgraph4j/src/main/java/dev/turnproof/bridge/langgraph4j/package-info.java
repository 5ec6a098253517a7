/** The kit's rules on LangGraph4j's own interfaces. */
@NullMarked
package dev.turnproof.bridge.langgraph4j;

import org.jspecify.annotations.NullMarked;
