package dev.turnproof.engine.internal.settle;

import dev.turnproof.engine.internal.session.Head;

/** A session at rest: idle, running, ready or waiting. */
public record Settled(Head head, Step state) {}
