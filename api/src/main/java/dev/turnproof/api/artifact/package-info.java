/** The artifact port and its records. */
@NullMarked
package dev.turnproof.api.artifact;

import org.jspecify.annotations.NullMarked;
