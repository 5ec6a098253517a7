package dev.turnproof.tck.http;

import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.http.internal.a2a.A2aRules;

/** The invariants through A2A, and that protocol's own rules, for a test class that extends {@code A2aAgent}. */
public interface A2aContract extends RuntimeContract, A2aRules {}
