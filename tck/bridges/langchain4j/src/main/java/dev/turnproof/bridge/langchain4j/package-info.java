/** The transcript rules on LangChain4j's memory stores, and the runtime rules on its AI services. */
@NullMarked
package dev.turnproof.bridge.langchain4j;

import org.jspecify.annotations.NullMarked;
