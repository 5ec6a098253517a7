package dev.turnproof.selftest.mutants;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import org.pitest.mutationtest.build.InterceptorParameters;
import org.pitest.mutationtest.build.InterceptorType;
import org.pitest.mutationtest.build.ProjectMutationInterceptor;
import org.pitest.mutationtest.build.ProjectMutationInterceptorFactory;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.plugin.Feature;

/** Keeps only the mutants that a file of earlier {@link Lines} names, if there is such a file. */
public final class Selection implements ProjectMutationInterceptorFactory, ProjectMutationInterceptor {
    @Override
    public Collection<MutationDetails> intercept(Collection<MutationDetails> mutants) {
        String only = System.getProperty("mutants.only");
        if (only.isEmpty()) {
            return mutants;
        }
        try {
            String earlier = Files.readString(Path.of(only));
            return mutants.stream()
                    .filter(mutant -> earlier.contains(Lines.name(mutant)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public InterceptorType type() {
        return InterceptorType.FILTER;
    }

    @Override
    public ProjectMutationInterceptor createInterceptor(InterceptorParameters parameters) {
        return this;
    }

    @Override
    public Feature provides() {
        return Feature.named("only").withOnByDefault(true).withDescription(description());
    }

    @Override
    public String description() {
        return "Only the mutants of an earlier run";
    }
}
