package dev.turnproof.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.json.Json;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.server.internal.http.Problem;
import dev.turnproof.server.internal.http.ProblemCode;
import dev.turnproof.server.internal.http.Route;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OpenApiTest {

    @AutoClose
    private static final Served SERVED = new Served();

    @Test
    void describesExactlyTheRoutes() {
        var described = new ArrayList<String>();
        Served.json(SERVED.send(SERVED.request("/openapi.json")))
                .object("paths")
                .fields()
                .forEach((path, item) -> item.asObject()
                        .without("parameters")
                        .fields()
                        .keySet()
                        .forEach(method -> described.add(method.toUpperCase(Locale.ROOT) + " " + path)));

        assertThat(SERVED.server.routes())
                .map(route -> route.method() + " " + route.template())
                .containsExactlyInAnyOrderElementsOf(described);
    }

    @Test
    void listsExactlyTheProblemCodes() {
        var code = OpenApi.DOCUMENT
                .object("components")
                .object("schemas")
                .object("Problem")
                .object("properties")
                .object("code");

        assertThat(code.array("enum").items())
                .map(Json::asString)
                .containsExactlyElementsOf(Arrays.stream(ProblemCode.values())
                        .map(ProblemCode::toString)
                        .toList());
    }

    @Test
    void onlyRoutesDescribedAsOpenAnswerWithoutAToken() {
        for (Route route : SERVED.server.routes()) {
            var request = SERVED.request(route.template().replaceAll("\\{\\w+}", "x"))
                    .method(route.method(), HttpRequest.BodyPublishers.noBody());

            assertThat(SERVED.send(request).statusCode())
                    .as(route.template())
                    .isEqualTo(route.template().startsWith("/v1/") ? 401 : 200);
        }
    }

    @ParameterizedTest
    @EnumSource(EngineException.Code.class)
    void everyRefusalOfTheEngineHasACode(EngineException.Code code) {
        assertThat(Problem.of(new EngineException(code, "refused")).toJson().string("code"))
                .isIn(code.toString(), "stopping");
    }
}
