/** What the embedding product supplies: callbacks, approvals and credentials. */
@NullMarked
package dev.turnproof.engine.host;

import org.jspecify.annotations.NullMarked;
