package dev.turnproof.tck.http;

import dev.turnproof.tck.http.internal.rules.ServerRules;
import dev.turnproof.tck.http.subject.ServerFixture;

/** The wire rules, for a server and its client. Add {@code RuntimeContract} to check the invariants through HTTP. */
public interface WireContract extends ServerFixture, ServerRules, ClientContract {}
