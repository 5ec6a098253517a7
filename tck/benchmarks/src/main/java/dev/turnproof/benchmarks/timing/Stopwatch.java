package dev.turnproof.benchmarks.timing;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.MultisetStatistics;

/** Runs operations in turn under JMH. Each result has one figure for each side, in the order given. */
public final class Stopwatch {
    private Stopwatch() {}

    /** The median milliseconds of a call. */
    public static double[] medians(Effort effort, Operation... sides) {
        var samples =
                Stream.generate(MultisetStatistics::new).limit(sides.length).toList();
        List<IterationResult> iterations = run(
                "latency",
                Mode.SampleTime,
                TimeUnit.MILLISECONDS,
                effort,
                Stream.of(sides).map(List::of).toList());
        for (int i = 0; i < iterations.size(); i++) {
            MultisetStatistics side = samples.get(i % sides.length);
            iterations
                    .get(i)
                    .getPrimaryResult()
                    .getStatistics()
                    .getRawData()
                    .forEachRemaining(sample -> side.addValue(sample.getKey(), sample.getValue()));
        }
        return samples.stream().mapToDouble(side -> side.getPercentile(50)).toArray();
    }

    /** The milliseconds of exactly one call. */
    public static double once(Operation operation) {
        return run(
                        "latency",
                        Mode.SingleShotTime,
                        TimeUnit.MILLISECONDS,
                        new Effort(0, 1, Duration.ZERO),
                        List.of(List.of(operation)))
                .get(0)
                .getPrimaryResult()
                .getScore();
    }

    /** The mean calls a second, where a side has one operation for each thread. */
    public static double[] rates(Effort effort, List<List<Operation>> sides) {
        double[] rates = new double[sides.size()];
        List<IterationResult> iterations = run("throughput", Mode.Throughput, TimeUnit.SECONDS, effort, sides);
        for (int i = 0; i < iterations.size(); i++) {
            rates[i % rates.length] += iterations.get(i).getPrimaryResult().getScore() / effort.rounds();
        }
        return rates;
    }

    private static List<IterationResult> run(
            String method, Mode mode, TimeUnit unit, Effort effort, List<List<Operation>> sides) {
        int threads = sides.get(0).size();
        var slice = TimeValue.milliseconds(effort.slice().toMillis());
        var options = new OptionsBuilder()
                .include(Rounds.class.getName() + "." + method)
                .mode(mode)
                .timeUnit(unit)
                .forks(0)
                .threads(threads)
                .syncIterations(threads > 1)
                .warmupIterations(effort.warmUpRounds() * sides.size())
                .warmupTime(slice)
                .measurementIterations(effort.rounds() * sides.size())
                .measurementTime(slice)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        Rounds.SIDES.set(sides);
        try {
            return List.copyOf(
                    new Runner(options).runSingle().getAggregatedResult().getIterationResults());
        } catch (RunnerException e) {
            throw new IllegalStateException("a benchmark failed", e);
        } finally {
            Rounds.SIDES.set(List.of());
        }
    }
}
