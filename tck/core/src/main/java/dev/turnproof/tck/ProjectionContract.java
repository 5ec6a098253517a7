package dev.turnproof.tck;

import dev.turnproof.tck.projection.ProjectionFixture;
import dev.turnproof.tck.projection.rules.ContentRules;
import dev.turnproof.tck.projection.rules.DeliveryRules;
import dev.turnproof.tck.projection.rules.EndingRules;

/** The rules for a client's reducer. Implement {@link #open}. */
public interface ProjectionContract extends ProjectionFixture, ContentRules, DeliveryRules, EndingRules {}
