package dev.turnproof.selftest.store;

/** A sound store, or one port of it. A fault is such a piece with a step or two overridden. */
interface Piece {}
