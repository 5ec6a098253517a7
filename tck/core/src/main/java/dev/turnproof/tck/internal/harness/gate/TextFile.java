package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** A file of lines that an option names. */
public final class TextFile {
    private static final int MOST_MEBIBYTES = 4;

    private TextFile() {}

    /**
     * Its lines, without byte order marks.
     *
     * @param what its name in an error, such as "baseline"
     * @param ifMissing advice to add when there is no such file, or nothing
     */
    public static List<String> lines(String what, Path file, String ifMissing) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MOST_MEBIBYTES * (1 << 20) + 1);
            if (bytes.length > MOST_MEBIBYTES * (1 << 20)) {
                throw new CannotRunException(
                        "The " + what + " " + file + " is larger than " + MOST_MEBIBYTES + " MiB.");
            }
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            // UTF-16 without a byte order mark is legal UTF-8, with U+0000 between its letters.
            if (text.indexOf('\0') >= 0) {
                throw new CharacterCodingException();
            }
            return text.replace("\ufeff", "").lines().toList();
        } catch (NoSuchFileException e) {
            throw new CannotRunException(
                    ("The " + what + " " + file.toAbsolutePath() + " does not exist. " + ifMissing).strip());
        } catch (CharacterCodingException e) {
            throw new CannotRunException("The " + what + " " + file + " is not UTF-8 text. Save it as UTF-8.");
        } catch (IOException e) {
            throw new CannotRunException("The " + what + " " + file + " cannot be read: " + Show.error(e));
        }
    }
}
