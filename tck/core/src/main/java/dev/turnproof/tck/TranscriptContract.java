package dev.turnproof.tck;

import dev.turnproof.tck.internal.transcript.rules.ConflictRules;
import dev.turnproof.tck.internal.transcript.rules.DurabilityRules;
import dev.turnproof.tck.internal.transcript.rules.KeyRules;
import dev.turnproof.tck.internal.transcript.rules.KindRules;
import dev.turnproof.tck.internal.transcript.rules.OrderRules;
import dev.turnproof.tck.internal.transcript.rules.RaceRules;
import dev.turnproof.tck.internal.transcript.rules.ScopeRules;
import dev.turnproof.tck.internal.transcript.rules.TextRules;
import dev.turnproof.tck.internal.transcript.rules.WriteRules;
import dev.turnproof.tck.transcript.TranscriptFixture;

/**
 * Every rule for a store of messages by key. Implement {@link #transcripts}. Rules for what the fixture's
 * {@link #traits} do not offer are not applicable.
 */
public interface TranscriptContract
        extends TranscriptFixture,
                WriteRules,
                OrderRules,
                KindRules,
                TextRules,
                KeyRules,
                ScopeRules,
                ConflictRules,
                RaceRules,
                DurabilityRules {}
