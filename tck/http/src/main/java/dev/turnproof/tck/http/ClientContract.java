package dev.turnproof.tck.http;

import dev.turnproof.tck.http.internal.rules.ClientParsingRules;
import dev.turnproof.tck.http.internal.rules.ClientRecoveryRules;
import dev.turnproof.tck.http.internal.rules.ClientSequenceRules;

/** The wire rules for a client alone, in a test class that extends {@code ReferenceServer} and overrides {@code client}. */
public interface ClientContract extends ClientParsingRules, ClientSequenceRules, ClientRecoveryRules {}
