package dev.turnproof.tck;

import dev.turnproof.tck.internal.projection.ContentRules;
import dev.turnproof.tck.internal.projection.DeliveryRules;
import dev.turnproof.tck.internal.projection.EndingRules;
import dev.turnproof.tck.projection.ProjectionFixture;

/** The rules for a client's reducer. Implement {@link #open}. */
public interface ProjectionContract extends ProjectionFixture, ContentRules, DeliveryRules, EndingRules {}
