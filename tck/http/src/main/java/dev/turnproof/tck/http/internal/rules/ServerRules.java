package dev.turnproof.tck.http.internal.rules;

/** Every rule about a server. */
public interface ServerRules
        extends FormatRules,
                CursorRules,
                StreamDeliveryRules,
                StreamEndingRules,
                CommandRules,
                AccessRules,
                ServerRestartRules {}
