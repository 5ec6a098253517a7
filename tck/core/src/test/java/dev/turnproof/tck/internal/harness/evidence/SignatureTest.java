package dev.turnproof.tck.internal.harness.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignatureTest {
    private static final String EMOJI = "altered on read of sessions / after create / with characters beyond U+FFFF";
    private static final String NUL = "altered on read of sessions / after create / with U+0000";
    private static final String STALE_UPDATE = "wrongly accepted on update of sessions / after create + update";

    @Test
    void theTextThatBaselinesHoldIsStable() {
        var signature = new Signature(
                "sessions",
                "list",
                MismatchKind.OUT_OF_ORDER,
                Set.of("update", "create"),
                Set.of("a restart"),
                Set.of("pages"),
                Set.of("spaces"));

        assertThat(signature)
                .hasToString(
                        "out of order on list of sessions / after create + update / when a restart / using pages / with spaces");
    }

    @Test
    void contentThatADefectNeedsIsThatDefectOnAnyCall() {
        assertThat(Signature.explains(
                        EMOJI, "altered on list of artifacts / with a large record + characters beyond U+FFFF"))
                .isTrue();
        assertThat(Signature.explains(EMOJI, "error on append of events / with characters beyond U+FFFF"))
                .isFalse();
    }

    @Test
    void otherContentOnTheSameCallIsAnotherDefect() {
        assertThat(Signature.areOneDefect(EMOJI, NUL, true, false)).isFalse();
    }

    @Test
    void aDefectThatNeedsLessIsNotExcusedByOneThatNeedsMore() {
        assertThat(Signature.explains(EMOJI, "altered on read of sessions / after create"))
                .isFalse();
    }

    @Test
    void casesThatOnlyResembleEachOtherAreShownAsOneAndExcusedApart() {
        String staleDelete = STALE_UPDATE.replace("on update", "on delete");

        assertThat(Signature.areOneDefect(STALE_UPDATE, staleDelete, true, false))
                .isTrue();
        assertThat(Signature.explains(STALE_UPDATE, staleDelete)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "foreign on list of sessions / after create / with a neighbour, wrongly accepted on delete of sessions / after create / with a neighbour",
        "missing on read of events / after purge / with a neighbour, surplus on read of sessions / after create / with a neighbour",
        "altered on read of events / with a large record, altered on read of sessions / with a large record",
        "missing on read of events / when a kill + timing, missing on read of sessions / when a kill + timing"
    })
    void aNeedThatManyDefectsShareExcusesNoFailureOfAnotherCall(String known, String met) {
        assertThat(Signature.areOneDefect(known, met, true, false)).isTrue();
        assertThat(Signature.explains(known, met)).isFalse();
    }

    @Test
    void aSharedNeedDoesNotJoinOtherSymptomsOfOtherPromises() {
        assertThat(Signature.areOneDefect(
                        "surplus on read of artifacts / after purge + put / with a large record",
                        "altered on read of sessions / after create / with a large record",
                        false,
                        false))
                .isFalse();
    }

    @Test
    void textOfAnotherFormMatchesOnlyItself() {
        assertThat(Signature.explains("anything", "anything")).isTrue();
        assertThat(Signature.areOneDefect("anything", EMOJI, true, false)).isFalse();
    }
}
