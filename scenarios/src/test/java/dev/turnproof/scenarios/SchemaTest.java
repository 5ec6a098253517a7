package dev.turnproof.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest {
    private static final String HEAD = "version: 1\nfamily: history\ntitle: A title\n";

    private final Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(resource("story.schema.json"));

    @ParameterizedTest
    @ValueSource(strings = {"history", "scope", "revision", "durability", "terminal", "replay"})
    void everyStoryFitsTheSchema(String family) {
        assertThat(resource(family + ".yaml").split("(?m)^---$"))
                .hasSizeGreaterThan(1)
                .allSatisfy(story ->
                        assertThat(schema.validate(story, InputFormat.YAML)).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "steps: []",
                "steps: [{sned: Hi}]",
                "steps: [{send: Hi, outcome: done}]",
                "steps: [{send: Hi, until: h}]",
                "steps: [send]",
                "steps: [{send: Hi}]\nmodel: {Hi: {holdTool: h}}"
            })
    void aMistakeDoesNot(String body) {
        assertThat(schema.validate(HEAD + body, InputFormat.YAML)).isNotEmpty();
    }

    private static String resource(String name) {
        try (InputStream in = SchemaTest.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
