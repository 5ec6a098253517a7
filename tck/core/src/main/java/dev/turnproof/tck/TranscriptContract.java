package dev.turnproof.tck;

import dev.turnproof.tck.internal.transcript.rules.SessionStateRules;
import dev.turnproof.tck.internal.transcript.rules.TranscriptConflictRules;
import dev.turnproof.tck.internal.transcript.rules.TranscriptDurabilityRules;
import dev.turnproof.tck.internal.transcript.rules.TranscriptFrameworkRules;
import dev.turnproof.tck.internal.transcript.rules.TranscriptKeyRules;
import dev.turnproof.tck.internal.transcript.rules.TranscriptKindRules;
import dev.turnproof.tck.internal.transcript.rules.TranscriptOrderRules;
import dev.turnproof.tck.internal.transcript.rules.TranscriptRaceRules;
import dev.turnproof.tck.internal.transcript.rules.TranscriptScopeRules;
import dev.turnproof.tck.internal.transcript.rules.TranscriptTextRules;
import dev.turnproof.tck.internal.transcript.rules.TranscriptWriteRules;
import dev.turnproof.tck.transcript.TranscriptFixture;

/**
 * Every rule for a store of messages by key. Implement {@link #transcripts}. Rules for what the fixture's
 * {@link #traits} do not offer are not applicable.
 */
public interface TranscriptContract
        extends TranscriptFixture,
                TranscriptWriteRules,
                TranscriptOrderRules,
                TranscriptKindRules,
                TranscriptFrameworkRules,
                SessionStateRules,
                TranscriptTextRules,
                TranscriptKeyRules,
                TranscriptScopeRules,
                TranscriptConflictRules,
                TranscriptRaceRules,
                TranscriptDurabilityRules {}
