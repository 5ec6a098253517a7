package dev.turnproof.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.json.Json;
import dev.turnproof.benchmarks.stage.Backend;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
    private final Report report = new Report(new PrintStream(OutputStream.nullOutputStream()));

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "FASTER, 2, 1, 2, true", "FASTER, 2, 1.001, 2, false",
        "WITHIN, 2, 4, 2, true", "WITHIN, 2, 4.001, 2, false",
        "MORE, 2, 4, 2, true", "MORE, 2, 3.999, 2, false",
        "UNDER, 3, 2.999, 1, true", "UNDER, 3, 3, 9, false"
    })
    void judgesTheUnroundedFigure(Target.Kind kind, double bound, double ours, double peer, boolean met) {
        assertThat(new Result("work", ours, peer, "ms", new Target(kind, bound)).met())
                .contains(met);
    }

    @Test
    void writesAMissAsAMissAndNoVerdictWithoutATarget() throws IOException {
        report.add("append", 1234.5, 0.12345, "ms", Target.within(2));
        report.add("start", 7, null, "ms", Target.NONE);
        report.write(folder);

        assertThat(Json.parse(Files.readString(folder.resolve("results.json")))).isEqualTo(Json.parse("""
                [{"name":"append","ours":1230,"peer":0.123,"unit":"ms","target":"within 2x","met":false},
                 {"name":"start","ours":7,"peer":null,"unit":"ms","target":null,"met":null}]"""));
        assertThat(report.table()).contains("| append | 1,230 | 0.123 | ms | 10,000x | within 2x | **no** |");
    }

    @Test
    void keepsEachOperationUnderItsStore() throws IOException {
        report.operation("read", Backend.H2, 2);
        report.operation("open", Backend.FILE, 1);
        report.write(folder);

        assertThat(folder.resolve("operations.md")).hasContent("""
                | Operation | File | H2 |
                |---|---|---|
                | read |  | 2 |
                | open | 1 |  |""");
    }

    @Test
    void plotsEachPoint() throws Exception {
        report.plot().add("Append", Plot.OURS, 10, 0.1);
        report.plot().add("Append", Plot.OURS, 10_000, 100);
        report.write(folder);

        var svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("history-length.svg").toFile());
        assertThat(svg.getElementsByTagName("circle").getLength()).isEqualTo(2);
    }
}
