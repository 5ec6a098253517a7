package dev.turnproof.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A jar that holds other projects' code names them, and carries their licences and notices. */
class LicencesIT {
    private static final String FOLDER = "META-INF/third-party/";
    private static final Pattern LISTED = Pattern.compile("(?m)^ +(\\(.*\\)) .* \\([^: ]+:([^: ]+):[^: ]+ - .*$");
    private static final Pattern LEGAL_FILE =
            Pattern.compile("(?i).*(licen[cs]e|notice|copyright|copying).*(?<!\\.class)");

    /** The licences whose text names no copyright holder, so that one copy serves every library. */
    private static final Map<String, String> COMMON_TEXTS = Map.of(
            "Apache.*2\\.0", "META-INF/turnproof/LICENSE",
            "Eclipse Public License.*2\\.0", FOLDER + "EPL-2.0.md",
            "LGPL-2\\.1", FOLDER + "LGPL-2.1.txt",
            "MPL 2\\.0", FOLDER + "MPL-2.0.txt");

    @ParameterizedTest
    @CsvSource({
        "turnproof-api, jackson-core",
        "turnproof-tck, jqwik-api jqwik-engine snakeyaml-engine",
    })
    void aPublishedJarCoversWhatIsRelocatedIntoIt(String artifact, String libraries) throws IOException {
        Map<String, byte[]> jar = files(jarOf(artifact));

        assertThat(listed(jar).keySet()).containsExactlyInAnyOrder(libraries.split(" "));
        assertHasTheTexts(jar);
    }

    @Test
    void theRunnableJarCoversEveryLibraryInIt() throws IOException {
        Map<String, byte[]> jar = files(RunnableJarIT.JAR);

        for (Path library : Run.classPath()) {
            if (!library.getParent().endsWith("target")) {
                boolean isInside = files(library).keySet().stream()
                        .anyMatch(name -> name.endsWith(".class") && jar.containsKey(name));
                if (isInside) {
                    assertThat(listed(jar)).containsKey(artifactId(library));
                }
            }
        }
        assertThat(listed(jar)).containsKeys("jackson-core", "jqwik-api", "snakeyaml-engine");
        assertHasTheTexts(jar);
        assertThat(jar.keySet())
                .contains("META-INF/turnproof/NOTICE")
                .anyMatch(name -> name.matches(FOLDER + "mariadb-java-client/.*-sources\\.jar"));
    }

    private static void assertHasTheTexts(Map<String, byte[]> jar) throws IOException {
        for (var library : listed(jar).entrySet()) {
            Map<String, byte[]> shipped = files(jarOf(library.getKey()));
            shipped.keySet().removeIf(LEGAL_FILE.asMatchPredicate().negate());
            shipped.forEach((name, text) -> assertThat(jar.get(FOLDER + library.getKey() + "/" + name))
                    .as("%s of %s", name, library.getKey())
                    .isEqualTo(text));
            if (shipped.isEmpty()) {
                assertThat(jar.keySet())
                        .withFailMessage("No licence text for %s", library)
                        .anyMatch(commonTexts(library.getValue())::contains);
            }
        }
    }

    private static List<String> commonTexts(String licences) {
        return COMMON_TEXTS.entrySet().stream()
                .filter(text -> Pattern.compile(text.getKey()).matcher(licences).find())
                .map(Map.Entry::getValue)
                .toList();
    }

    /** The licences of each artifact id in the jar's lists. */
    private static Map<String, String> listed(Map<String, byte[]> jar) {
        var listed = new HashMap<String, String>();
        jar.forEach((name, content) -> {
            if (name.startsWith(FOLDER + "turnproof-")) {
                for (MatchResult line :
                        LISTED.matcher(new String(content, UTF_8)).results().toList()) {
                    listed.put(line.group(2), line.group(1));
                }
            }
        });
        return listed;
    }

    private static Path jarOf(String artifactId) {
        return Run.classPath().stream()
                .filter(entry -> artifactId(entry).equals(artifactId))
                .findFirst()
                .orElseThrow(() -> new AssertionError(artifactId + " is not on the class path"));
    }

    private static String artifactId(Path jar) {
        return jar.getFileName().toString().replaceFirst("-\\d.*", "");
    }

    private static Map<String, byte[]> files(Path jar) throws IOException {
        var files = new HashMap<String, byte[]>();
        try (var zip = new ZipInputStream(Files.newInputStream(jar))) {
            for (var entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (!entry.isDirectory()) {
                    files.put(entry.getName(), zip.readAllBytes());
                }
            }
        }
        return files;
    }
}
