package dev.turnproof.tck.http.rules;

/** Every rule about a client. */
public interface ClientRules extends ClientParsingRules, ClientSequenceRules, ClientRecoveryRules {}
