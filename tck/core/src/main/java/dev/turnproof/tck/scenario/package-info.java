/** Stories in YAML that run on any runtime. */
@NullMarked
package dev.turnproof.tck.scenario;

import org.jspecify.annotations.NullMarked;
