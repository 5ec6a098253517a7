/** What a deliberately faulty subject is, whichever contract it breaks. */
@NullMarked
package dev.turnproof.selftest.fault;

import org.jspecify.annotations.NullMarked;
