package dev.turnproof.selftest.store;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A program that keeps one event for each session, which is all that the protocol's own rules need. */
final class TinyCommand {
    enum Flaw {
        NONE,
        WRONG_CODE,
        CRASHES,
        LINGERS,
        LOOKS_AND_THEN_CREATES,
        SETS_UP_ITS_OWN
    }

    private TinyCommand() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Flaw flaw = Flaw.valueOf(arguments[0]);
        Path table = setUp(Path.of(System.getenv("TURNPROOF_STORAGE")), flaw);
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            System.out.print("{\"id\":" + field(line, "id", "(\\d+)") + "," + answer(line, table, flaw) + "}\n");
            System.out.flush();
        }
        if (flaw == Flaw.LINGERS) {
            Thread.sleep(Duration.ofMinutes(1).toMillis());
        }
    }

    private static Path setUp(Path storage, Flaw flaw) throws IOException, InterruptedException {
        Path table = storage.resolve("events");
        if (flaw != Flaw.LOOKS_AND_THEN_CREATES && flaw != Flaw.SETS_UP_ITS_OWN) {
            return Files.createDirectories(table);
        }
        if (Files.exists(table)) {
            return table;
        }
        Thread.sleep(100);
        return flaw == Flaw.SETS_UP_ITS_OWN && Files.exists(table)
                ? Files.createTempDirectory(storage, "events")
                : Files.createDirectory(table);
    }

    private static String answer(String request, Path table, Flaw flaw) throws IOException {
        String op = field(request, "op", "\"(.*?)\"");
        if (op.equals("hello")) {
            return "\"ok\":{\"protocol\":1,\"ports\":[\"events\"],\"capabilities\":[\"shared\"]}";
        }
        Path log = table.resolve(field(request, "sessionId", "\"(.*?)\""));
        switch (op) {
            case "event.append" -> Files.writeString(log, field(request, "events", "(\\[.*\\])"));
            case "event.purge" -> Files.deleteIfExists(log);
            case "event.read" -> {
                String page = Files.exists(log) ? Files.readString(log) + ",\"lastSeq\":1" : "[],\"lastSeq\":0";
                return "\"ok\":{\"events\":" + page + ",\"closed\":false}";
            }
            default -> {
                if (flaw == Flaw.CRASHES) {
                    throw new IllegalArgumentException("no handler");
                }
                return "\"error\":{\"code\":\"" + (flaw == Flaw.WRONG_CODE ? "storage" : "unsupported") + "\"}";
            }
        }
        return "\"ok\":{}";
    }

    private static String field(String request, String name, String value) {
        return request.replaceFirst(".*?\"" + name + "\":" + value + ".*", "$1");
    }
}
