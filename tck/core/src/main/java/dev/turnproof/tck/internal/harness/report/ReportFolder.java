package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.rule.Family;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Writes every form of a report into one folder. */
public final class ReportFolder {
    private ReportFolder() {}

    public static void write(Report report, Path folder) throws IOException {
        Files.createDirectories(folder);
        write(folder.resolve("report.json"), JsonReport.of(report));
        write(folder.resolve("junit.xml"), JunitXml.of(report));
        write(folder.resolve("summary.md"), MarkdownReport.of(report));
        write(folder.resolve("report.html"), HtmlReport.of(report));
    }

    /** Replaces an earlier check's verdict, which would otherwise be taken for this one's. */
    public static void writeUndecided(String subject, String why, Path folder) throws IOException {
        write(Report.withoutRules(subject, why), folder);
    }

    /** Writes a file for each finding, and removes those of an earlier check. */
    public static void saveFindings(Report report, Path folder) throws IOException {
        try (var earlier = Files.newDirectoryStream(folder, ReportFolder::isSavedFinding)) {
            for (Path file : earlier) {
                Files.delete(file);
                Files.deleteIfExists(storyBeside(file));
            }
        }
        for (Finding finding : report.findings()) {
            Path file = folder.resolve(SavedFinding.fileName(finding.name()));
            write(file, SavedFinding.text(finding, report.settings()));
            Optional<String> story =
                    finding.diagnosis().map(found -> found.savedCase().stringOrNull(Diagnosis.STORY));
            if (story.isPresent()) {
                write(storyBeside(file), story.get());
            }
        }
    }

    private static Path storyBeside(Path savedFinding) {
        return savedFinding.resolveSibling(
                String.valueOf(savedFinding.getFileName()).replaceFirst("json$", "yaml"));
    }

    /** One that the user has given another name is theirs to keep. */
    private static boolean isSavedFinding(Path file) throws IOException {
        String[] name = String.valueOf(file.getFileName()).split("-\\d+\\.json$", -1);
        if (name.length != 2 || Family.named(name[0]).isEmpty() || !Files.isRegularFile(file)) {
            return false;
        }
        try (var in = Files.newInputStream(file)) {
            return new String(in.readNBytes(SavedFinding.START.length()), StandardCharsets.UTF_8)
                    .equals(SavedFinding.START);
        }
    }

    private static void write(Path file, String text) throws IOException {
        Files.write(file, text.getBytes(StandardCharsets.UTF_8));
    }
}
