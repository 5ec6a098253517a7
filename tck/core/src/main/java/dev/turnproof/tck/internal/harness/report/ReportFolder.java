package dev.turnproof.tck.internal.harness.report;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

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

    private static void write(Path file, String text) throws IOException {
        Files.write(file, text.getBytes(StandardCharsets.UTF_8));
    }
}
