package dev.turnproof.tck.internal.explorer.ingredient;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.id.Ids;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NearIdsTest {
    @ParameterizedTest
    @EnumSource
    void aGroupHasOnlyLegalAndDistinctIds(NearIds kind) {
        assertThat(Stream.concat(kind.around("base").stream(), kind.whole().stream()))
                .hasSizeGreaterThan(1)
                .doesNotHaveDuplicates()
                .allMatch(Ids::isLegal);
        assertThat(kind.around("base")).allMatch(id -> id.contains("base"));
    }

    @Test
    void theLongestIdsReachTheLimitAndKeepToIt() {
        assertThat(NearIds.longest("base", 255))
                .doesNotHaveDuplicates()
                .allMatch(Ids::isLegal)
                .allMatch(id -> id.getBytes(StandardCharsets.UTF_8).length > 250)
                .anyMatch(id -> id.length() == 255);
    }
}
