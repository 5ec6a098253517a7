package dev.turnproof.tck;

import dev.turnproof.tck.transcript.TranscriptFixture;
import dev.turnproof.tck.transcript.rules.ConflictRules;
import dev.turnproof.tck.transcript.rules.DurabilityRules;
import dev.turnproof.tck.transcript.rules.KeyRules;
import dev.turnproof.tck.transcript.rules.KindRules;
import dev.turnproof.tck.transcript.rules.OrderRules;
import dev.turnproof.tck.transcript.rules.RaceRules;
import dev.turnproof.tck.transcript.rules.ScopeRules;
import dev.turnproof.tck.transcript.rules.TextRules;
import dev.turnproof.tck.transcript.rules.WriteRules;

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
