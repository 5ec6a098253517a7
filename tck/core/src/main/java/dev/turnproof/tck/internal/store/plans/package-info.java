/** Generated plans for a store: sequences, whole lives of a record, races, kills and outages. */
@NullMarked
package dev.turnproof.tck.internal.store.plans;

import org.jspecify.annotations.NullMarked;
