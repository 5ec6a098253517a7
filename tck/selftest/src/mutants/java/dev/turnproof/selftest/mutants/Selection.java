package dev.turnproof.selftest.mutants;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Random;
import org.pitest.mutationtest.build.InterceptorParameters;
import org.pitest.mutationtest.build.InterceptorType;
import org.pitest.mutationtest.build.ProjectMutationInterceptor;
import org.pitest.mutationtest.build.ProjectMutationInterceptorFactory;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.plugin.Feature;

/** Narrows the mutants to those that a file of earlier {@link Lines} names, and then to a seeded sample. */
public final class Selection implements ProjectMutationInterceptorFactory, ProjectMutationInterceptor {
    private static final long SEED = 42;

    @Override
    public Collection<MutationDetails> intercept(Collection<MutationDetails> mutants) {
        var chosen = new ArrayList<>(mutants);
        String only = System.getProperty("mutants.only");
        if (!only.isEmpty()) {
            String earlier = read(Path.of(only));
            chosen.removeIf(mutant -> !earlier.contains(Lines.name(mutant)));
        }
        chosen.sort(Comparator.comparing(MutationDetails::getId));
        Collections.shuffle(chosen, new Random(SEED));
        int count = Math.min(chosen.size(), Integer.getInteger("mutants.sample"));
        System.err.println("mutants: judging " + count + " of " + mutants.size());
        return chosen.subList(0, count);
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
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
        return Feature.named("selection").withOnByDefault(true).withDescription(description());
    }

    @Override
    public String description() {
        return "Only some of the mutants";
    }
}
