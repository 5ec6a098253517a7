package dev.turnproof.tck.http;

import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.http.internal.agui.AgUiRules;

/** The invariants through AG-UI, and that protocol's own rules, for a test class that extends {@code AgUiAgent}. */
public interface AgUiContract extends RuntimeContract, AgUiRules {}
