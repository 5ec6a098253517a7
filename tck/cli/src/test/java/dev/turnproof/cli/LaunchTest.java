package dev.turnproof.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An agent in a process of its own, checked with no glue. */
@Timeout(120)
@DisabledOnOs(OS.WINDOWS)
class LaunchTest {
    private static final String URL = "http://127.0.0.1:{port}/agent";

    @TempDir
    private Path folder;

    @BeforeAll
    static void needsNode() throws InterruptedException {
        try {
            new ProcessBuilder("node", "--version").start().waitFor();
        } catch (IOException missing) {
            abort("Node is not installed");
        }
    }

    @AfterEach
    void leavesNoProcess() throws IOException {
        Path pids = folder.resolve("pids");
        for (String pid : Files.exists(pids) ? Files.readAllLines(pids) : List.<String>of()) {
            assertThat(ProcessHandle.of(Long.parseLong(pid))
                            .flatMap(process -> process.info().command()))
                    .isEmpty();
        }
    }

    @Test
    void anAgentThatKeepsNothingIsNotSaidToBeDurable() {
        Run run = check("--ag-ui", agent(""), "--only", "HIST-101,HIST-110,HIST-113,TERM-451,durability");

        assertThat(run.status()).as(run.out()).isZero();
        assertThat(run.out())
                .contains("does not recall a thread's messages", "lookup as a tool of the front end", "4 of ")
                .containsPattern("durability +not checked");
    }

    @Test
    void anAgentThatSavesEachTurnSurvivesARestartAndAKill() {
        Run run = check("--ag-ui", agent("saves"), "--only", "HIST-101,DUR-101,DUR-105");

        assertThat(run.status()).as(run.out()).isZero();
        assertThat(run.out()).contains("The server keeps a thread's messages", "3 of ");
    }

    @Test
    void aRestartIsOrderlyAndAKillIsNotEvenInTheBackground() {
        Run run = check("--ag-ui", agent("saves-on-exit") + " &", "--only", "DUR-101,DUR-105");

        assertThat(run.out()).contains("Broken: DUR-105.");
    }

    @Test
    void messagesThatAStockClientSendsAgainMustNotBeDoubled() {
        assertThat(check("--ag-ui", agent("doubles"), "--only", "HIST-101").out())
                .contains("Broken: HIST-101.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --ag-ui | has-its-own-model | It must take its model's address from OPENAI_BASE_URL
            --ag-ui | embeds            | It asked only for POST /v1/embeddings
            --ag-ui | rewords           | needs the prompt unchanged
            --ag-ui | speaks-2          | speaks AG-UI "2.0"
            --ag-ui | wants-a-token     | wants a token, and none was given
            --a2a   | old               | its card offers A2A 0.3.0
            """)
    void aServerThatCannotBeCheckedIsToldWhy(String protocol, String habit, String why) {
        expectRefusal(check(protocol, agent(habit)), why);
    }

    @Test
    void aRefusedTokenIsNotShown() throws IOException {
        String token = "3f9a1c7e5b2d48e6a0c4f8b1d7e3a592";
        Path tokens = Files.writeString(folder.resolve("tokens"), token + " acme\n");

        Run run = check("--ag-ui", agent("wants-a-token"), "--tokens", tokens.toString());

        expectRefusal(run, "refuses a token");
        assertThat(run.out() + run.err()).doesNotContain(token);
    }

    @Test
    void aServerThatDoesNotComeUpIsToldWhy() {
        expectRefusal(check("--ag-ui", "echo no such script; exit 3"), "exited with status 3", "| no such script");
        expectRefusal(check("--ag-ui", agent("picks-its-port"), "--timeout", "500ms"), "the port in the variable PORT");
        expectRefusal(Run.of("check", "--ag-ui", URL), "{port} in the URL needs --launch");
    }

    @Test
    void anotherServerOnThePortIsNotMistakenForTheLaunchedOne() throws IOException {
        try (var other = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String url = "http://127.0.0.1:" + other.getLocalPort();

            expectRefusal(Run.of("check", "--ag-ui", url, "--launch", agent("")), "already listens");
        }
    }

    private static void expectRefusal(Run run, String... words) {
        assertThat(run.out() + run.err()).contains(words);
        assertThat(run.status()).isEqualTo(2);
    }

    private String agent(String habit) {
        return "node '" + Run.root().resolve("tck/cli/src/test/resources/small-agent.js") + "' '"
                + folder.resolve("pids") + "' " + habit;
    }

    private static Run check(String protocol, String command, String... more) {
        return Run.of(Stream.concat(Stream.of("check", protocol, URL, "--launch", command), Stream.of(more))
                .toArray(String[]::new));
    }
}
