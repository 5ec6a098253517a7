/** Opens, reopens and kills instances of a subject on one storage. */
@NullMarked
package dev.turnproof.tck.instance;

import org.jspecify.annotations.NullMarked;
