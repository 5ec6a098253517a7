package dev.turnproof.tck.internal.runtime.scenario;

import dev.turnproof.api.id.Limits;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.rule.Family;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;

/** Finds and reads stories. A file holds one or more, with {@code ---} between them. */
final class StoryFiles {
    private static final int MOST_BYTES = 1 << 20;
    private static final LoadSettings YAML = LoadSettings.builder().build();

    private StoryFiles() {}

    /** The stories that come with the kit. */
    static List<Story> builtIn(Family family) {
        String name = family + ".yaml";
        try (InputStream in = StoryFiles.class.getResourceAsStream("/dev/turnproof/scenarios/" + name)) {
            return read(name, Objects.requireNonNull(in, name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * The stories of one file, or of every {@code .yaml} and {@code .yml} file under a folder that is not hidden.
     *
     * @throws StoryException at the first mistake, or if there is no story
     */
    static List<Story> in(Path path) {
        if (!Files.exists(path)) {
            throw new StoryException(path.toString(), "there is no such file or folder.");
        }
        var stories = new ArrayList<Story>();
        try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : all.filter(Files::isRegularFile)
                    .filter(file -> file.equals(path) || isStory(path.relativize(file)))
                    .sorted()
                    .toList()) {
                try (InputStream in = Files.newInputStream(file)) {
                    stories.addAll(read(file.toString(), in));
                }
            }
        } catch (IOException | UncheckedIOException e) {
            throw new StoryException(path.toString(), "it cannot be read: " + Show.error(e));
        }
        if (stories.isEmpty()) {
            throw new StoryException(path.toString(), "it holds no story. Stories are in files named *.yaml or *.yml.");
        }
        return stories;
    }

    private static boolean isStory(Path relative) {
        for (Path part : relative) {
            if (part.toString().startsWith(".")) {
                return false;
            }
        }
        return relative.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.ya?ml");
    }

    private static List<Story> read(String file, InputStream in) throws IOException {
        String text = decode(file, in.readNBytes(MOST_BYTES + 1));
        try {
            refuseDeepNesting(file, text);
            var stories = new ArrayList<Story>();
            for (Node document : new Compose(YAML).composeAllFromString(text)) {
                var story = new Value(file, document, "a story");
                if (!story.isBlank()) {
                    stories.add(new Story(story));
                }
            }
            return stories;
        } catch (MarkedYamlEngineException e) {
            String context = e.getContextMark()
                    .map(mark -> ", " + e.getContext() + " from line " + (mark.getLine() + 1))
                    .orElse("");
            throw new StoryException(
                    at(file, e.getProblemMark()), "this is not YAML: " + e.getProblem() + context + ".");
        } catch (ReaderException e) {
            long line = text.substring(0, text.indexOf(e.getCodePoint()) + 1)
                    .lines()
                    .count();
            throw new StoryException(
                    file + ":" + line,
                    "YAML does not allow the character " + Show.text(Character.toString(e.getCodePoint())) + ".");
        } catch (YamlEngineException e) {
            throw new StoryException(file, String.valueOf(e.getMessage()));
        }
    }

    private static String decode(String file, byte[] bytes) throws IOException {
        if (bytes.length > MOST_BYTES) {
            throw new StoryException(file, "it is larger than 1 MiB.");
        }
        try (var reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
            var text = new StringWriter();
            reader.transferTo(text);
            return text.toString();
        } catch (CharacterCodingException e) {
            throw new StoryException(file, "it is not in UTF-8. Save it in that encoding.");
        }
    }

    /** The composer recurses, so the depth is counted first on the flat stream of events. */
    private static void refuseDeepNesting(String file, String text) {
        int depth = 0;
        for (Event event : new Parse(YAML).parseString(text)) {
            if (event instanceof CollectionEndEvent) {
                depth--;
            } else if (event instanceof CollectionStartEvent && ++depth > Limits.DEPTH) {
                throw new StoryException(
                        at(file, event.getStartMark()), "it is nested past " + Limits.DEPTH + " levels.");
            }
        }
    }

    private static String at(String file, Optional<Mark> mark) {
        return file + mark.map(position -> ":" + (position.getLine() + 1)).orElse("");
    }
}
