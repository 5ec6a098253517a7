/** Opens, reopens and kills instances of a subject on one storage. */
@NullMarked
package dev.turnproof.tck.internal.harness.instance;

import org.jspecify.annotations.NullMarked;
