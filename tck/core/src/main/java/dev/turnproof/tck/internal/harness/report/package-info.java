/** The verdict of a check, and the forms that it is written in. */
@NullMarked
package dev.turnproof.tck.internal.harness.report;

import org.jspecify.annotations.NullMarked;
