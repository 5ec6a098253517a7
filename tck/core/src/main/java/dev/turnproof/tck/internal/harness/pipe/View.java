package dev.turnproof.tck.internal.harness.pipe;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import java.util.List;

/**
 * How rules reach one kind of subject, in this process and over a pipe. An implementation is a public class with a
 * constructor without arguments, so that a child JVM can build it.
 *
 * @param <V> what the rules call, such as a store
 */
public interface View<V> {
    /** Opens an instance in this process. */
    V open(Fixture fixture, Storage storage) throws Exception;

    void close(V instance) throws Exception;

    /** The ports that a child names in its answer to {@code hello}. */
    List<String> ports(V instance);

    /**
     * In a child: carries out one request and gives its {@code ok}.
     *
     * @throws PipeRefusal to give that error; any other exception is answered as {@code storage}
     */
    Json serve(V instance, JsonObject request);

    /** In the parent: an instance whose calls go through the pipe. */
    V connect(Pipe pipe);
}
