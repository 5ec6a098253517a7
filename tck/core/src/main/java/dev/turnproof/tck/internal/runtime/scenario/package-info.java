/** Stories in YAML that run on any runtime. */
@NullMarked
package dev.turnproof.tck.internal.runtime.scenario;

import org.jspecify.annotations.NullMarked;
