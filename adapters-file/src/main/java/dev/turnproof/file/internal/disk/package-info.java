/** Files, locks and checksummed logs that outlive a kill or a power loss. Not public API. */
@NullMarked
package dev.turnproof.file.internal.disk;

import org.jspecify.annotations.NullMarked;
