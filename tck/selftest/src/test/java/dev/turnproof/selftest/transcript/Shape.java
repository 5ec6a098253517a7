package dev.turnproof.selftest.transcript;

import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Traits;

/** The kinds of interface that the test stores have. */
enum Shape {
    FULL(everything()),
    /** As FULL, in files that other processes share. */
    DURABLE(everything()),
    /** As FULL, with a framework's parts and state. */
    FRAMEWORK(everything()),
    /** As FRAMEWORK, in files. */
    DURABLE_FRAMEWORK(everything()),
    /** As DURABLE, but for one instance at a time. */
    ALONE(everything()),
    /** As PLAIN, on a server that can be killed. */
    SERVER(Traits.standard().with(Ability.APPEND, Ability.LIST)),
    /** Transcripts exist from their first write, and there are no scopes. */
    PLAIN(Traits.standard().with(Ability.APPEND, Ability.LIST)),
    WINDOW(Traits.of("the store").with(Ability.APPEND).withWindow(Traits.SMALLEST_WINDOW));

    @SuppressWarnings("ImmutableEnumChecker") // Traits copies its collections.
    final Traits traits;

    Shape(Traits traits) {
        this.traits = traits;
    }

    boolean hasSessions() {
        return this == FRAMEWORK || this == DURABLE_FRAMEWORK;
    }

    private static Traits everything() {
        return Traits.standard().with(Ability.values()).scopedBy("app", "user");
    }
}
