/** HTTP without recovery, which the client and the test kit share; not public API. */
@NullMarked
package dev.turnproof.client.internal;

import org.jspecify.annotations.NullMarked;
