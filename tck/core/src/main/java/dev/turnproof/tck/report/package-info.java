/** The verdict of a check, and the forms that it is written in. */
@NullMarked
package dev.turnproof.tck.report;

import org.jspecify.annotations.NullMarked;
