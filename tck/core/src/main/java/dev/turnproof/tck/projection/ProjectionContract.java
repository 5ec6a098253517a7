package dev.turnproof.tck.projection;

/** The rules for a client's reducer. Implement {@link #open}. */
public interface ProjectionContract extends ProjectionFixture, ContentRules, DeliveryRules, EndingRules {}
