package dev.turnproof.tck.internal.explorer.spec;

import dev.turnproof.tck.internal.harness.evidence.MismatchKind;

/**
 * How a reply is wrong.
 *
 * @param expected what should have come back, in a few words
 * @param detail where exactly the two differ; empty if the few words say it all
 */
public record Mismatch(MismatchKind kind, String expected, String detail) {}
