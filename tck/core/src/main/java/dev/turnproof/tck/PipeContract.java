package dev.turnproof.tck;

import dev.turnproof.tck.store.rules.ProtocolRules;

/** What the pipe protocol itself asks of a store's command. A test class that extends CommandFixture may add it. */
public interface PipeContract extends ProtocolRules {}
