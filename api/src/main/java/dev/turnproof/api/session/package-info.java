/** The session port, its records and the catalog order. */
@NullMarked
package dev.turnproof.api.session;

import org.jspecify.annotations.NullMarked;
