package dev.turnproof.selftest.mutants;

import java.util.Properties;
import org.pitest.mutationtest.ClassMutationResults;
import org.pitest.mutationtest.ListenerArguments;
import org.pitest.mutationtest.MutationResult;
import org.pitest.mutationtest.MutationResultListener;
import org.pitest.mutationtest.MutationResultListenerFactory;
import org.pitest.mutationtest.engine.MutationDetails;

/** Prints a line for each mutant as soon as its class is done: the verdict, the mutant, and the rule that killed it. */
public final class Lines implements MutationResultListenerFactory, MutationResultListener {
    /** The number after the method is that of the instruction, since one line can have several mutants. */
    static String name(MutationDetails mutant) {
        return "\t%s:%d\t%s#%d\t%s\t"
                .formatted(
                        mutant.getFilename(),
                        mutant.getLineNumber(),
                        mutant.getMethod(),
                        mutant.getFirstIndex(),
                        mutant.getDescription());
    }

    @Override
    public void handleMutationResult(ClassMutationResults results) {
        for (MutationResult result : results.getMutations()) {
            String rule = result.getKillingTest().orElse("").replace(RuleTest.class.getName() + ".", "");
            System.out.println(result.getStatus() + name(result.getDetails()) + rule);
        }
    }

    @Override
    public void runStart() {}

    @Override
    public void runEnd() {}

    @Override
    public MutationResultListener getListener(Properties properties, ListenerArguments arguments) {
        return this;
    }

    @Override
    public String name() {
        return "LINES";
    }

    @Override
    public String description() {
        return "A line for each mutant";
    }
}
