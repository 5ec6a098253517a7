/** The kit's rules on Spring AI Alibaba's own interfaces. */
@NullMarked
package dev.turnproof.bridge.springaialibaba;

import org.jspecify.annotations.NullMarked;
