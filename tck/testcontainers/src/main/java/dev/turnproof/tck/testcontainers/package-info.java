/** Interfaces that give a fixture its storage in a container, such as {@code implements StoreContract, OnPostgres}. */
@NullMarked
package dev.turnproof.tck.testcontainers;

import org.jspecify.annotations.NullMarked;
