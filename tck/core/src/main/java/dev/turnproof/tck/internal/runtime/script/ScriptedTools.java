package dev.turnproof.tck.internal.runtime.script;

import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.tck.runtime.TestTool;
import dev.turnproof.tck.runtime.ToolRunner;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tools that record each execution and answer {@link #resultOf}. An execution is scripted by its query. */
public final class ScriptedTools implements ToolRunner {
    private final List<Execution> executions = new CopyOnWriteArrayList<>();
    private final Map<String, Hold> holds = new ConcurrentHashMap<>();

    private final Set<String> failing = ConcurrentHashMap.newKeySet();

    /** One start of a tool, with the arguments as they arrived. */
    public record Execution(String tool, String query, String arguments) {}

    public static String resultOf(String query) {
        return "found: " + query;
    }

    public void hold(String query, Hold hold) {
        holds.put(query, hold);
    }

    public void fail(String query) {
        failing.add(query);
    }

    public List<Execution> executions() {
        return List.copyOf(executions);
    }

    public List<Execution> executions(String query) {
        return executions.stream().filter(run -> run.query().equals(query)).toList();
    }

    @Override
    public String run(String tool, String arguments, Cancellation cancellation) {
        String query = TestTool.queryOf(arguments);
        executions.add(new Execution(tool, query, arguments));
        Hold hold = holds.get(query);
        if (hold != null) {
            hold.pass(cancellation);
        }
        if (failing.contains(query)) {
            throw new IllegalStateException("the tool failed, as scripted");
        }
        return resultOf(query);
    }
}
