/** What the drivers of the agent protocols share. */
@NullMarked
package dev.turnproof.tck.http.internal.agent;

import org.jspecify.annotations.NullMarked;
