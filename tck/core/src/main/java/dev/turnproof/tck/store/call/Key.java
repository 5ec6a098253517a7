package dev.turnproof.tck.store.call;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Port;

/** What one port keeps under one session id. No call but a list reaches beyond one key. */
public record Key(Port port, Scope scope, String sessionId) {}
