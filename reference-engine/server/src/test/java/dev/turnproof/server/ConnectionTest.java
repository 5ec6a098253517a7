package dev.turnproof.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An answer that comes before the request's body leaves the connection usable, or says that it does not. */
class ConnectionTest {

    private static final String TOKEN = "Authorization: Bearer " + Served.TOKEN;

    @AutoClose
    private static final Served SERVED = new Served();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    401 | POST /v1/sessions | 2        | Authorization: Bearer wrong
                    401 | POST /v1/sessions | 4000000  | Accept: */*
                    403 | POST /v1/sessions | 2        | TOKEN;Origin: http://elsewhere.test
                    404 | POST /v1/nowhere  | 2        | TOKEN
                    405 | PUT /v1/sessions  | 2        | TOKEN
                    413 | POST /v1/sessions | 17000000 | TOKEN
                    200 | GET /health       | 2        | TOKEN
                    """)
    void aLateBodyIsDiscarded(int status, String request, int length, String headers) throws IOException {
        try (var connection = new RawConnection(SERVED)) {
            String answer = connection.ask(
                    request, headers.replace("TOKEN", TOKEN).replace(";", "\r\n"), "Content-Length: " + length);
            connection.write(" ".repeat(length));

            assertThat(answer).startsWith("HTTP/1.1 " + status).doesNotContain("Connection: close");
            assertThat(connection.ask("GET /v1/sessions", TOKEN)).startsWith("HTTP/1.1 200");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Transfer-Encoding: chunked",
                "Content-Length: 99000000",
                "Content-Length: 2\r\nExpect: 100-continue",
                "Content-Length: two"
            })
    void aBodyThatCannotBeDiscardedAnnouncesTheClose(String headers) throws IOException {
        try (var connection = new RawConnection(SERVED)) {
            assertThat(connection.ask("POST /v1/sessions", headers))
                    .startsWith("HTTP/1.1 40")
                    .contains("Connection: close");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/v1/sessions/%FF/runs", "/v1/../../runs"})
    void soDoesAPathThatNoRouteSees(String path) throws IOException {
        try (var connection = new RawConnection(SERVED)) {
            assertThat(connection.ask("POST " + path, TOKEN, "Content-Length: 2"))
                    .startsWith("HTTP/1.1 400")
                    .contains("Connection: close");
        }
    }
}
