package dev.turnproof.tck.internal.harness.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvidenceTextTest {
    @Test
    void stepsAreATableAboveTheProblem() {
        Evidence evidence = Evidence.of("Scopes leak.")
                .withSteps(List.of(
                        new Step("acme", "create s", "revision 1"),
                        new Step("", "restart", ""),
                        new Step("ACME", "read s", "a session").expecting("nothing")));

        assertThat(EvidenceText.of(evidence).lines())
                .containsExactly(
                        "  1  acme  create s  -> revision 1",
                        "  2        restart",
                        "  3  ACME  read s    -> a session   expected: nothing",
                        "",
                        "Scopes leak.");
    }

    @Test
    void aLongHistoryKeepsItsEndAndItsNumbers() {
        String text = EvidenceText.of(Evidence.of("").withSteps(Collections.nCopies(30, new Step("a", "read", "ok"))));

        assertThat(text).startsWith("  (after 6 earlier steps)\n  7 ").endsWith("  30  a  read  -> ok");
    }

    @Test
    void overlappingCallsAreBars() {
        Evidence evidence = Evidence.of("")
                .withTimeline(List.of(
                        new Span("B", "update", "2", 20, 900, Span.Kind.IMPOSSIBLE),
                        new Span("A", "update", "2", 10, 30, Span.Kind.ANSWERED)));

        assertThat(EvidenceText.of(evidence).lines())
                .containsExactly(
                        "  A  [===========]        update  -> 2",
                        "  B        [===========]  update  -> 2  <- impossible");
    }

    @Test
    void whatTheEyeWouldMissIsEscaped() {
        assertThat(Show.visible("é世😀 e\u0301\u00a0\u001b\r\ud800\u202e\n"))
                .isEqualTo("é世😀 e\\u0301\\u00a0\\u001b\\u000d\\ud800\\u202e\n");
        assertThat(Show.text("a".repeat(30) + "b".repeat(970)))
                .isEqualTo("\"" + "a".repeat(24) + "..." + "b".repeat(16) + "\" (1,000 characters)");
    }

    @Test
    void anErrorNamesItsRootCauseOnce() {
        var root = new IOException("disk full");

        assertThat(Show.error(new IllegalStateException("failed", root)))
                .isEqualTo("IllegalStateException: failed, from IOException: disk full");
        assertThat(Show.error(new IllegalStateException(root))).containsOnlyOnce("disk full");
    }

    @Test
    void aPasswordInAQueryEndsOnlyWithItsParameter() {
        assertThat(new Secrets(Map.of()).hide("'db?password=a;b\"c&x=1&sslpassword=d;e' next"))
                .isEqualTo("'db?password=***&x=1&sslpassword=***' next");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:postgresql://db/app?user=a&password=hunter22&ssl=true",
                "redis://user:hunter22@db",
                "redis://:hunter22@db",
                "PGPASSWORD=hunter22 node store.js",
                "PGPASSWORD='hunter22 and more' node store.js",
                "store --password \"hunter22\"",
                "store --api-key=hunter22"
            })
    void aPasswordIsHiddenAlsoWhereItIsRepeated(String subject) {
        var secrets = new Secrets(Map.of("url", subject));
        String password = subject.contains("and more") ? "hunter22 and more" : "hunter22";

        assertThat(secrets.hide(subject)).isEqualTo(subject.replace(password, "***"));
        assertThat(secrets.hide("refused " + password)).isEqualTo("refused ***");
    }
}
