package dev.turnproof.api.run;

/** Names a run, which outlives the call that started it. */
public record RunRef(String sessionId, String runId) {}
