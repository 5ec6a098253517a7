package dev.turnproof.tck;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.internal.store.powerloss.PowerLossRules;

/** Every rule for a store that reaches its files only through the storage directory's {@code Path}. */
public interface PowerLossContract extends StoreContract, PowerLossRules {
    @Override
    default Claims claims() {
        return Claims.standard().with(Capability.POWER_LOSS);
    }
}
