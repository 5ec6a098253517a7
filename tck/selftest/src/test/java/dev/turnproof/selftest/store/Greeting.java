package dev.turnproof.selftest.store;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/** A program that says hello and knows no other operation, which is all that the protocol's own rules need. */
final class Greeting {
    enum Flaw {
        NONE,
        WRONG_CODE,
        CRASHES,
        LINGERS
    }

    private Greeting() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Flaw flaw = Flaw.valueOf(arguments[0]);
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            String id = line.replaceFirst(".*?\"id\":(\\d+).*", "$1");
            System.out.print("{\"id\":" + id + "," + answer(line, flaw) + "}\n");
            System.out.flush();
        }
        if (flaw == Flaw.LINGERS) {
            Thread.sleep(Duration.ofMinutes(1).toMillis());
        }
    }

    private static String answer(String request, Flaw flaw) {
        if (request.contains("\"hello\"")) {
            return "\"ok\":{\"protocol\":1,\"ports\":[\"sessions\"]}";
        }
        if (flaw == Flaw.CRASHES) {
            throw new IllegalArgumentException("no handler");
        }
        return "\"error\":{\"code\":\"" + (flaw == Flaw.WRONG_CODE ? "storage" : "unsupported") + "\"}";
    }
}
