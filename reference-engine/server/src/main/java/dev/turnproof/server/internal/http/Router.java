package dev.turnproof.server.internal.http;

import dev.turnproof.api.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;

/** Hands a request to its route, and turns whatever that throws into a problem. */
public final class Router extends Handler.Abstract {

    private final List<Route> routes;
    private final BiPredicate<Exchange, String> files;
    private final Origins origins;
    private final Commons commons;

    /** @param files answers a GET for a path that no route has, and says whether it did */
    public Router(List<Route> routes, BiPredicate<Exchange, String> files, Origins origins, Commons commons) {
        this.routes = routes;
        this.files = files;
        this.origins = origins;
        this.commons = commons;
    }

    @Override
    public boolean handle(Request request, Response response, Callback done) {
        if (UnreadBody.endsConnection(request)) {
            response.getHeaders().put(HttpFields.CONNECTION_CLOSE);
        }
        // A command that waits for slow storage is not an idle connection. A stalled read or write still times out.
        request.addIdleTimeoutListener(timeout -> false);
        var exchange = new Exchange(request, response, new UnreadBody(request, done), commons);
        try {
            origins.grant(exchange);
            dispatch(exchange, request.getHttpURI().getPath());
        } catch (RuntimeException e) {
            exchange.refuse(e);
        }
        return true;
    }

    /** What Jetty refuses before any route sees it. */
    boolean refuse(Request request, Response response, Callback done) {
        int status = response.getStatus();
        RuntimeException error;
        if (status == HttpStatus.SERVICE_UNAVAILABLE_503) {
            error = Problem.stopping();
        } else if (status == HttpStatus.INTERNAL_SERVER_ERROR_500) {
            error = new IllegalStateException((Throwable) request.getAttribute(ErrorHandler.ERROR_EXCEPTION));
        } else {
            String detail = String.valueOf(request.getAttribute(ErrorHandler.ERROR_MESSAGE));
            error = new Problem(ProblemCode.INVALID_REQUEST, status, detail, JsonObject.EMPTY);
        }
        response.getHeaders().put(HttpFields.CONNECTION_CLOSE);
        var exchange = new Exchange(request, response, done, commons);
        origins.grant(exchange);
        exchange.refuse(error);
        return true;
    }

    private void dispatch(Exchange exchange, String path) {
        String method = exchange.method().equals("HEAD") ? "GET" : exchange.method();
        var allowed = new TreeSet<String>();
        for (Route route : routes) {
            Optional<Map<String, String>> ids = route.match(path);
            if (ids.isPresent() && route.method().equals(method)) {
                exchange.routed(ids.get());
                route.action().accept(exchange);
                return;
            }
            ids.ifPresent(found -> allowed.add(route.method()));
        }
        if (allowed.isEmpty()) {
            if (!method.equals("GET") || !files.test(exchange, path)) {
                throw new Problem(ProblemCode.ROUTE_NOT_FOUND, "there is no such route; /openapi.json lists them");
            }
            return;
        }
        if (allowed.contains("GET")) {
            allowed.add("HEAD");
        }
        String methods = String.join(", ", allowed);
        if (!origins.answerPreflight(exchange, methods)) {
            exchange.set("Allow", methods);
            throw new Problem(ProblemCode.METHOD_NOT_ALLOWED, "this path takes " + methods);
        }
    }
}
