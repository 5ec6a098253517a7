/** Where the file store keeps what. Not public API. */
@NullMarked
package dev.turnproof.file.internal;

import org.jspecify.annotations.NullMarked;
