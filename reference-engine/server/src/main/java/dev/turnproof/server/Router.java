package dev.turnproof.server;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Hands a request to its route, and turns whatever that throws into a problem. */
final class Router extends Handler.Abstract {

    private final List<Route> routes;

    Router(List<Route> routes) {
        this.routes = routes;
    }

    @Override
    public boolean handle(Request request, Response response, Callback answered) {
        Callback done = new UnreadBody(request, answered);
        if (UnreadBody.endsConnection(request)) {
            response.getHeaders().put(HttpFields.CONNECTION_CLOSE);
        }
        // A command that waits for slow storage is not an idle connection. A stalled read or write still times out.
        request.addIdleTimeoutListener(timeout -> false);
        try {
            dispatch(request, response, done);
        } catch (RuntimeException e) {
            new Exchange(request, response, done, Map.of()).refuse(Problem.of(e));
        }
        return true;
    }

    private void dispatch(Request request, Response response, Callback done) {
        String path = request.getHttpURI().getPath();
        String method = request.getMethod().equals("HEAD") ? "GET" : request.getMethod();
        var allowed = new TreeSet<String>();
        for (Route route : routes) {
            Optional<Map<String, String>> ids = route.match(path);
            if (ids.isPresent() && route.method().equals(method)) {
                route.action().accept(new Exchange(request, response, done, ids.get()));
                return;
            }
            ids.ifPresent(found -> allowed.add(route.method()));
        }
        if (!allowed.isEmpty()) {
            response.getHeaders().put("Allow", String.join(", ", allowed));
            throw new Problem(ProblemCode.METHOD_NOT_ALLOWED, "this path takes " + String.join(", ", allowed));
        }
        if (!method.equals("GET") || !StaticFiles.sendPage(new Exchange(request, response, done, Map.of()), path)) {
            throw new Problem(ProblemCode.ROUTE_NOT_FOUND, "there is no such route; /openapi.json lists them");
        }
    }
}
