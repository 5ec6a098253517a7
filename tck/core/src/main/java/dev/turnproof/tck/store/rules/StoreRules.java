package dev.turnproof.tck.store.rules;

import dev.turnproof.tck.junit.Contract;

/** The rules of the three ports. */
public interface StoreRules extends Contract {}
