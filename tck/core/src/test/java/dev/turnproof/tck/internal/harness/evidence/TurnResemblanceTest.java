package dev.turnproof.tck.internal.harness.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TurnResemblanceTest {
    private static final String AFTER_A_RESTART = "missing on a turn of It lacks _. / when a restart or a kill";
    private static final String WITH_A_STRANGER = "missing on send of a conversation / after send / with a stranger";

    @Test
    void oneSymptomUnderUnrelatedCircumstancesIsTwoDefects() {
        assertThat(Signature.areOneDefect(AFTER_A_RESTART, WITH_A_STRANGER, false, true))
                .isFalse();
    }

    @Test
    void twoThingsThatARestartLosesAreTwoDefects() {
        String refused = "wrongly refused on a turn of A repeat came to: _ / when a restart or a kill";

        assertThat(Signature.areOneDefect(AFTER_A_RESTART, refused, true, false))
                .isFalse();
    }

    @Test
    void aSymptomThatNeedsNothingIsShownWithItsOtherCasesButExcusesNone() {
        String plain = "missing on a turn of The history lacks _.";

        assertThat(Signature.areOneDefect(plain, WITH_A_STRANGER, false, true)).isTrue();
        assertThat(Signature.explains(plain, WITH_A_STRANGER)).isFalse();
    }
}
