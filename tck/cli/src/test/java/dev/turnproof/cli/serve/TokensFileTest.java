package dev.turnproof.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TokensFileTest {

    private static final String TOKEN = "0123456789abcdef";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "T acme",
                "\uFEFFT acme\r\n\r\n",
                "\rT\tacme\r",
                "  T\u00A0 acme  ",
                "# tokens\nT acme # production\nT acme",
                "Token,Scope\nT,acme,,\n,,",
                "\"token\";\"scope\"\n\"T\";\"acme\"",
                "T=acme",
                "T = 'acme'",
                "T: acme"
            })
    void readsTheWaysThatPeopleWriteIt(String text) throws IOException {
        assertThat(read(text.replaceAll("\\bT\\b", TOKEN))).containsExactly(Map.entry(TOKEN, new Scope("acme")));
    }

    @Test
    void keepsPaddingCaseAndOtherScripts() throws IOException {
        assertThat(read(TOKEN + "== Acme\n" + TOKEN + "A 会话#1\n" + TOKEN + "a \"two words\""))
                .containsExactly(
                        Map.entry(TOKEN + "==", new Scope("Acme")),
                        Map.entry(TOKEN + "A", new Scope("会话#1")),
                        Map.entry(TOKEN + "a", new Scope("two words")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    acme T             | Line 1 .* at least 16 characters.*
                    My tokens/T acme   | Line 1 .* at least 16 characters.*
                    api_bearer_token,tenant/T,acme | Line 1 .* starts with words.*
                    T acme/APIBearerTokenV2;Org    | Line 2 .* starts with words.*
                    tokens-export-20270102 prod    | Line 1 .* starts with words.*
                    acme-b2b-emea-2027 acme        | Line 1 .* starts with words.*
                    ---------------- -----         | Line 1 .* starts with words.*
                    northwind-traders T            | Line 1 .* a name first and the token second.*
                    customer-000123456789,T        | Line 1 .* a name first and the token second.*
                    TURNPROOF_TOKEN_ACME=T         | Line 1 .* a name first and the token second.*
                    NorthwindTraders: "T"          | Line 1 .* a name first and the token second.*
                    T a/T b            | Line 2 .* a second scope.*
                    T                  | Line 1 .* is not TOKEN SCOPE.*
                    T==                | Line 1 .* is not TOKEN SCOPE.*
                    T # no scope       | Line 1 .* is not TOKEN SCOPE.*
                    T two words        | Line 1 .* straight quotes.*
                    T “acme”           | Line 1 .* straight quotes.*
                    /# nothing         | .* has no token.*
                    """)
    void namesTheLineAndTheCauseButNeverTheToken(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('/', '\n').replaceAll("\\bT\\b", TOKEN)))
                .isInstanceOf(CannotRunException.class)
                .hasMessageMatching(message)
                .hasMessageNotContaining(TOKEN);
    }

    @Test
    void takesWhatTheUsualGeneratorsMake() throws IOException {
        var random = new Random(1);
        var lines = new ArrayList<String>();
        for (int i = 0; i < 500; i++) {
            var bytes = new byte[24];
            random.nextBytes(bytes);
            lines.add(HexFormat.of().formatHex(bytes, 0, 16) + " " + new UUID(random.nextLong(), random.nextLong()));
            lines.add(Base64.getEncoder().encodeToString(bytes) + " acme");
            lines.add("sk_live_" + Base64.getUrlEncoder().encodeToString(bytes) + " northwind-traders");
            lines.add(UUID.nameUUIDFromBytes(bytes) + " acme");
        }

        assertThat(read(String.join("\n", lines))).hasSameSizeAs(lines);
    }

    @Test
    void namesAnotherEncoding() throws IOException {
        Path file = Files.writeString(folder.resolve("tokens"), TOKEN + " acme", StandardCharsets.UTF_16LE);

        assertThatThrownBy(() -> TokensFile.read(file)).hasMessageContaining("Save it as UTF-8");
    }

    @Test
    void refusesAFilePastTheLimit() {
        assertThatThrownBy(() -> read("#".repeat((4 << 20) + 1))).hasMessageContaining("larger than 4 MiB");
    }

    private Map<String, Scope> read(String text) throws IOException {
        return TokensFile.read(Files.writeString(folder.resolve("tokens"), text));
    }
}
