package dev.turnproof.tck.http.internal;

import java.net.http.HttpClient;

/** The kit's one HTTP client, since on Java 17 each has a thread and cannot be closed. */
public final class Http {

    public static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Http() {}
}
