package dev.turnproof.client.internal;

import dev.turnproof.api.run.RunRef;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** Where things are in the API. */
public final class Paths {

    public static final String SESSIONS = "/v1/sessions";

    private Paths() {}

    /** Keeps the base's own path, for a server behind a proxy. */
    public static URI resolve(URI base, String path) {
        return URI.create(base.toString().replaceFirst("/+$", "") + path);
    }

    public static String session(String sessionId) {
        return SESSIONS + "/" + encode(sessionId);
    }

    public static String run(RunRef run) {
        return session(run.sessionId()) + "/runs/" + encode(run.runId());
    }

    public static String events(RunRef run) {
        return run(run) + "/events";
    }

    public static String events(RunRef run, long afterSeq) {
        return events(run) + "?after_seq=" + afterSeq;
    }

    public static String encode(String value) {
        return URLEncoder.encode(value, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
