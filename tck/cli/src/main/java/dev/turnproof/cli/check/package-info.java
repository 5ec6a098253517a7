/** The check command: finds the subject and its rules, and drives the gate. */
@NullMarked
package dev.turnproof.cli.check;

import org.jspecify.annotations.NullMarked;
