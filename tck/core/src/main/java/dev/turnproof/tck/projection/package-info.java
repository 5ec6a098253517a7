/** What the author of a client's reducer, which turns run events into a view, writes to plug it in. */
@NullMarked
package dev.turnproof.tck.projection;

import org.jspecify.annotations.NullMarked;
