package dev.turnproof.benchmarks.report;

import dev.turnproof.benchmarks.stage.Backend;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers what a run measures, prints each figure as it comes, and writes the files. */
public final class Report {
    private static final List<String> TITLES = List.of("Work", "Ours", "Against", "Unit", "Ratio", "Target", "Met");

    private final PrintStream progress;
    private final List<Result> results = new ArrayList<>();
    private final Map<String, Map<Backend, Double>> operations = new LinkedHashMap<>();
    private final Plot plot = new Plot();

    public Report(PrintStream progress) {
        this.progress = progress;
    }

    public void add(String name, double ours, @Nullable Double peer, String unit, Target target) {
        var result = new Result(name, ours, peer, unit, target);
        results.add(result);
        progress.print(Figures.row(result.cells()));
    }

    /** One cell of the table of operations. */
    public void operation(String name, Backend backend, double millis) {
        operations.computeIfAbsent(name, unused -> new EnumMap<>(Backend.class)).put(backend, millis);
        progress.print(Figures.row(List.of(name, backend.title(), Figures.show(millis), "ms")));
    }

    public Plot plot() {
        return plot;
    }

    public String table() {
        return Figures.header(TITLES)
                + results.stream().map(result -> Figures.row(result.cells())).collect(Collectors.joining());
    }

    public void write(Path folder) throws IOException {
        Files.writeString(
                folder.resolve("results.json"),
                results.stream()
                        .map(result -> "  " + result.toJson())
                        .collect(Collectors.joining(",\n", "[\n", "\n]\n")));
        Files.writeString(folder.resolve("results.md"), table());
        Files.writeString(folder.resolve("operations.md"), operationsTable());
        Files.writeString(folder.resolve("history-length.svg"), plot.svg());
    }

    private String operationsTable() {
        List<Backend> backends = operations.values().stream()
                .flatMap(row -> row.keySet().stream())
                .distinct()
                .sorted()
                .toList();
        var table = new StringBuilder(Figures.header(
                Stream.concat(Stream.of("Operation"), backends.stream().map(Backend::title))
                        .toList()));
        operations.forEach((name, row) -> table.append(Figures.row(Stream.concat(
                        Stream.of(name),
                        backends.stream()
                                .map(backend -> Optional.ofNullable(row.get(backend))
                                        .map(Figures::show)
                                        .orElse("")))
                .toList())));
        return table.toString();
    }
}
