/** The serve command, and the file of tokens that it shares with a check of a server. */
@NullMarked
package dev.turnproof.cli.serve;

import org.jspecify.annotations.NullMarked;
