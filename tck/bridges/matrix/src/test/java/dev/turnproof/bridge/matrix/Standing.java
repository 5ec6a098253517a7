package dev.turnproof.bridge.matrix;

import dev.turnproof.tck.internal.harness.check.Status;

/** How far a finding can be held against its project. */
enum Standing {
    BREAKS("**breaks**", "Breaks a written promise", Status.FAILED),
    FAILS("fails", "Fails the kit's expectation", Status.FAILED),
    LACKS("lacks", "Lacks a guarantee", Status.WARNED);

    final String word;
    final String heading;

    /** What the kit says of the finding's plainest rule. */
    final Status status;

    Standing(String word, String heading, Status status) {
        this.word = word;
        this.heading = heading;
        this.status = status;
    }
}
