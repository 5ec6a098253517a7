package dev.turnproof.tck.internal.harness.check;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The shell commands that kill the database behind a subject, and start it again. */
public record BackendCommands(String stop, String start) {
    private static final int SHOWN_BYTES = 2_000;
    private static final Path SETSID = Path.of("/usr/bin/setsid");

    /** A command that is interrupted is killed, or it might stop the backend after it has been started again. */
    void runStop(Path log) throws IOException, InterruptedException {
        Process process = launch(stop, log);
        try {
            await(process, log);
        } catch (InterruptedException e) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
            throw e;
        }
    }

    /** A command that is interrupted is left running, since it may be the backend itself. */
    void runStart(Path log) throws IOException, InterruptedException {
        await(launch(start, log), log);
    }

    private static Process launch(String command, Path log) throws IOException {
        var words = new ArrayList<String>();
        if (Files.isExecutable(SETSID)) {
            // In the kit's own process group, a Ctrl-C would also reach the backend that the command has started.
            words.add(SETSID.toString());
        }
        words.addAll(shell(command));
        // Into a file, because a server that inherits a pipe keeps it open, and dies of it when the kit exits.
        Process process = new ProcessBuilder(words)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        process.getOutputStream().close();
        return process;
    }

    /** The arguments that make the system's shell run a command. */
    public static List<String> shell(String command) {
        // cmd strips the outermost quotes, which would otherwise be those of the command's first and last word.
        return File.separatorChar == '\\'
                ? List.of("cmd.exe", "/d", "/s", "/c", '"' + command + '"')
                : List.of("/bin/sh", "-c", command);
    }

    private static void await(Process process, Path log) throws IOException, InterruptedException {
        int status = process.waitFor();
        if (status == 0) {
            return;
        }
        try (var output = Files.newInputStream(log)) {
            output.skipNBytes(Math.max(0, Files.size(log) - SHOWN_BYTES));
            String end = new String(output.readNBytes(SHOWN_BYTES), StandardCharsets.UTF_8)
                    .strip()
                    .lines()
                    .map(line -> "\n  | " + line)
                    .collect(Collectors.joining());
            throw new CannotRunException(
                    "it exited with status " + status + (end.isEmpty() ? "." : ". The end of its output:" + end));
        }
    }
}
