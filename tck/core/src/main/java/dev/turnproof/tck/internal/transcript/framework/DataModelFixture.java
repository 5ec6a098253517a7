package dev.turnproof.tck.internal.transcript.framework;

/** The fixture of a bridge whose framework has more in a message than the kit's {@code Message} can say. */
public interface DataModelFixture {
    FrameworkModel<?> model();
}
