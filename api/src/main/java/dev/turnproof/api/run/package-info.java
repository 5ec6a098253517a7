/** The public events of a run, their one parser, and the pure reducer that projects them. */
@NullMarked
package dev.turnproof.api.run;

import org.jspecify.annotations.NullMarked;
