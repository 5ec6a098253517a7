package dev.turnproof.tck.store.rules;

/** The rules of the three ports. A test class may also pick some of these interfaces. */
public interface StoreRules
        extends SessionRules,
                ValueRules,
                RevisionRules,
                LogRules,
                ArtifactRules,
                CatalogRules,
                PagingRules,
                ScopeRules,
                IdRules,
                SharingRules,
                RestartRules,
                DamageRules,
                SizeRules,
                OverflowRules,
                CountRules,
                RaceRules,
                KillRules {}
