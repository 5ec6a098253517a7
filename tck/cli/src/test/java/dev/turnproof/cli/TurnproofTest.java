package dev.turnproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.tck.PipeContract;
import dev.turnproof.tck.StoreContract;
import dev.turnproof.tck.internal.harness.gate.GateOptions;
import dev.turnproof.tck.internal.harness.gate.KnownRules;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TurnproofTest {
    private static final String OWN_FIXTURE = """
            import dev.turnproof.api.store.Store;
            import dev.turnproof.tck.fixture.*;

            class OneForAll implements StoreFixture {
                public Claims claims() { return Claims.inMemory(); }

                public Store open(Storage storage) {
                    var store = new dev.turnproof.api.memory.MemoryStore();
                    return Store.ofSessions(scope -> store.sessions(new dev.turnproof.api.id.Scope(org.h2.Driver.OWN)));
                }
            }
            """;

    @TempDir
    Path folder;

    private static String firstRule() {
        return RuleInfo.allIn(StoreContract.class).get(0).id();
    }

    @Test
    void aShippedStoreConformsAndGetsItsReports() {
        Run run = Run.of("check", "--store", "memory:", "--only", firstRule(), "--report", folder.toString());

        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("Conforms in the selected rules: 1 of ");
        assertThat(run.err()).startsWith("Checking memory: (");
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder("report.html", "report.json", "junit.xml", "summary.md");
    }

    @Test
    void aStoreGetsARuleOfTheEngineOnlyWhenItIsNamed() throws IOException {
        Path baseline = Files.writeString(folder.resolve("baseline.txt"), "HIST-201  From an earlier release.");

        Run run = Run.of("check", "--store", "memory:", "--only", "hist-210", "--baseline", baseline.toString());

        assertThat(run.status()).isZero();
        assertThat(run.out())
                .contains("1 of " + (RuleInfo.allIn(StoreContract.class).size() + 1) + " rules");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--onyl", "--effort=fast", "--baseline=nowhere", "--store=redis:", "--seed"})
    void aWrongOptionWithdrawsTheLastVerdict(String option) throws IOException {
        List<String> reports = List.of("report.html", "report.json", "junit.xml", "summary.md");
        for (String name : reports) {
            Files.writeString(folder.resolve(name), "Conforms");
        }

        assertThat(Run.of("check", option, "--report", folder.toString()).status())
                .isEqualTo(2);
        assertThat(reports)
                .allSatisfy(name -> assertThat(folder.resolve(name))
                        .content()
                        .contains("could not run")
                        .doesNotContain("Conforms"));
    }

    @Test
    void aDirectoryWithRealDataIsLeftAsItWas() throws IOException {
        Path data = Files.writeString(folder.resolve("notes.txt"), "mine");

        assertThat(Run.of("check", "--store", "file:" + folder, "--only", firstRule())
                        .status())
                .isZero();
        assertThat(folder.toFile().list()).containsExactly("notes.txt");
        assertThat(data).hasContent("mine");
    }

    @Test
    void aFixtureIsLoadedWithItsOwnLibrariesAndItsFailureCanBeRepeated() throws IOException {
        Path fixture = Files.writeString(folder.resolve("OneForAll.java"), OWN_FIXTURE);
        Path library = Files.writeString(
                folder.resolve("Driver.java"),
                "package org.h2; public class Driver { public static String OWN = \"all\"; }");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-d",
                                folder.toString(),
                                fixture.toString(),
                                library.toString()))
                .isZero();
        ClassLoader loader = Thread.currentThread().getContextClassLoader();

        Run run;
        try {
            run = Run.of(
                    "check",
                    "--fixture",
                    "OneForAll",
                    "--classpath",
                    folder.toString(),
                    "--only",
                    "scope",
                    "--fail-fast",
                    "--seed",
                    "5");
        } finally {
            Thread.currentThread().setContextClassLoader(loader);
        }

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out())
                .containsPattern("scope +BROKEN")
                .containsPattern("Repeat: .* check --fixture OneForAll --classpath .* --only SCOPE-\\d+ --seed 5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                      | Missing required subcommand
            chekc                                   | turnproof check
            check --onyl scope                      | --only
            check --only scoep                      | Did you mean scope?
            check --store redis://me:hunter22@db    | redis://me:***@db is none of
            check --store file:                     | needs a directory
            check --store memory: --command cat     | only one of --store and --command
            check --stop-backend a --start-backend b | has none
            check --classpath .                     | --fixture, which is missing
            check --fixture no.Such                 | not on the class path
            check --fixture java.lang.String        | is no fixture
            check --report pom.xml                  | cannot be made
            """)
    void badArgumentsGetAMessageAndStatusTwo(String arguments, String message) {
        Run run = Run.of(arguments.isEmpty() ? new String[0] : arguments.split(" "));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message).doesNotContain("\tat ");
    }

    @Test
    void aCommandGetsEveryStoreRule() {
        assertThat(RuleInfo.allIn(PipeContract.class)).containsAll(RuleInfo.allIn(StoreContract.class));
    }

    @Test
    void everyOptionOfTheGateIsAFlag() {
        assertThat(Run.of("check", "--help").out())
                .contains(GateOptions.NAMES.stream().map(name -> "--" + name).toList());
    }

    @Test
    void listsEachRuleOnceWithItsFamilysPrefix() {
        assertThat(Run.of("rules").out().lines().map(line -> line.split(" ", 2)[0]))
                .contains(firstRule())
                .doesNotHaveDuplicates();
        assertThat(KnownRules.all())
                .allSatisfy(rule -> assertThat(rule.id()).matches(rule.family().prefix() + "-\\d{2,3}"));
    }

    @Test
    void theRuleReferenceIsCurrent() throws IOException {
        assertThat(Run.of("rules", "--markdown")
                        .out()
                        .equals(Files.readString(Run.root().resolve("docs/rules.md"))))
                .withFailMessage("Run: ./turnproof rules --markdown > docs/rules.md")
                .isTrue();
    }
}
