/** The index of a scope's sessions, derived from their files. Not public API. */
@NullMarked
package dev.turnproof.file.internal.catalog;

import org.jspecify.annotations.NullMarked;
