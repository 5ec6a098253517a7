/** The default store, on a directory. */
@NullMarked
package dev.turnproof.file;

import org.jspecify.annotations.NullMarked;
