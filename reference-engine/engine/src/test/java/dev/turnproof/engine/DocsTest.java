package dev.turnproof.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the Java in the pages on the engine and on models, and runs it in a folder of its own. */
@Timeout(120)
class DocsTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String IMPORTS = Stream.of(
                    "java.net",
                    "java.nio.charset",
                    "java.nio.file",
                    "java.time",
                    "java.util",
                    "@api.conversation",
                    "@api.id",
                    "@api.json",
                    "@api.memory",
                    "@api.message",
                    "@api.run",
                    "@api.session",
                    "@engine",
                    "@engine.demo",
                    "@engine.host",
                    "@engine.model",
                    "@engine.model.openai",
                    "@engine.subscription",
                    "@engine.tool")
            .map(name -> "import " + name.replace("@", "dev.turnproof.") + ".*;\n")
            .collect(Collectors.joining());

    @TempDir
    Path folder;

    @Test
    void firstConversationIsShortAndRuns() throws Exception {
        String program = snippets("engine.md").get(0);

        assertThat(program.lines().count()).isLessThan(15);
        assertThat(run("FirstConversation", program)).contains("scripted demo", "Roll back first");
    }

    @Test
    void everyOtherSnippetRuns() throws Exception {
        String methods = Stream.concat(snippets("engine.md").stream().skip(1), snippets("models.md").stream())
                .map("""
                with((acme, id) -> {
                %s});
                """::formatted)
                .collect(Collectors.joining());

        assertThat(run("Snippets", IMPORTS + """
                class Snippets {
                    static Path folder = Path.of("state");
                    static Model model = (request, deltas, cancellation) -> ModelReply.text("Hello.");

                    static void with(java.util.function.BiConsumer<ScopedEngine, String> snippet) {
                        try (Engine demo = Demo.builder(Duration.ZERO).store(new MemoryStore()).build()) {
                            ScopedEngine scoped = demo.scope(new Scope("acme"));
                            snippet.accept(scoped, scoped.sessions().create("Docs").id());
                        }
                    }

                    public static void main(String[] args) {
                        %s
                    }
                }
                """.formatted(methods)))
                .contains("Pretended to send", "Where would you like to go?", ", then completed");
    }

    private static List<String> snippets(String page) throws IOException {
        return Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../../docs", page)))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private String run(String name, String source) throws IOException, InterruptedException {
        Path file = Files.writeString(folder.resolve(name + ".java"), source);
        var errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, "-proc:none", "-cp", CLASS_PATH, file.toString());
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();

        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        CLASS_PATH + File.pathSeparator + folder,
                        name)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(child.waitFor()).as(output).isZero();
        return output;
    }
}
