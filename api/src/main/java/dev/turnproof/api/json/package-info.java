/** Immutable JSON values that survive encoding exactly, U+0000 and unpaired surrogates included. */
@NullMarked
package dev.turnproof.api.json;

import org.jspecify.annotations.NullMarked;
