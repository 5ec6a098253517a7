package dev.turnproof.selftest.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Maven keeps the modules from importing in circles, and this keeps their packages from it. */
class ImportsTest {
    private static JavaClasses product;

    @BeforeAll
    static void importEveryBuiltModule() throws IOException {
        try (Stream<Path> folders = Files.find(
                Path.of("../.."), 5, (path, attributes) -> path.endsWith("target/classes") && !isExample(path))) {
            product = new ClassFileImporter().importPaths(folders.toList());
        }
        assertThat(product.containPackage("dev.turnproof.engine")).isTrue();
    }

    private static boolean isExample(Path path) {
        return path.startsWith("../../examples");
    }

    @Test
    void packagesImportOneWay() {
        slices().matching("dev.turnproof.(**)").should().beFreeOfCycles().check(product);
    }

    @Test
    void packagesAreNamedForTheDomain() {
        noClasses()
                .should()
                .resideInAnyPackage("..util..", "..impl..", "..manager..", "..common..")
                .check(product);
    }

    @Test
    void onlyTheJsonPackageKnowsJackson() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.turnproof.api.json", "..bridge..", "..bridges..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.fasterxml..")
                .check(product);
    }
}
