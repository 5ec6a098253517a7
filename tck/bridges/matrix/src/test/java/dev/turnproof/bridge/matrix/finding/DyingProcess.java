package dev.turnproof.bridge.matrix.finding;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;

/** A JVM that ends at a chosen moment, as if it were killed. */
final class DyingProcess {
    private static final int HALTED = 7;

    private DyingProcess() {}

    /** Runs the class's main method on the folder, and expects it to call {@link #halt}. */
    static void run(Class<?> main, Path folder) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process child = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName(),
                        folder.toString())
                .start();
        assertThat(child.waitFor()).isEqualTo(HALTED);
    }

    static void halt() {
        Runtime.getRuntime().halt(HALTED);
    }
}
