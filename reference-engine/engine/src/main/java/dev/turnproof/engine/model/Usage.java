package dev.turnproof.engine.model;

/** The tokens of one call, as the provider counted them. */
public record Usage(long inputTokens, long outputTokens) {}
