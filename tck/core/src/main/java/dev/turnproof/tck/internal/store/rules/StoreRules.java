package dev.turnproof.tck.internal.store.rules;

/** The rules of the three ports. A test class may also pick some of these interfaces. */
public interface StoreRules
        extends SessionRules,
                ValueRules,
                TextRules,
                RevisionRules,
                LogRules,
                ClosingRules,
                ArtifactRules,
                CatalogRules,
                PagingRules,
                ScopeRules,
                ScopeNameRules,
                IdRules,
                SharingRules,
                RestartRules,
                DamageRules,
                SizeRules,
                OverflowRules,
                CountRules,
                RaceRules,
                LogRaceRules,
                SessionRaceRules,
                KillRules,
                OutageRules,
                CrossingRules {}
