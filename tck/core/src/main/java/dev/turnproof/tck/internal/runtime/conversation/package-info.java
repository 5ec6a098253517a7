/** What a conversation with any runtime must be like: the facts that the kit records, and the judge of them. */
@NullMarked
package dev.turnproof.tck.internal.runtime.conversation;

import org.jspecify.annotations.NullMarked;
