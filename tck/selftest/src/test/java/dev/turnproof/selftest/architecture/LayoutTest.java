package dev.turnproof.selftest.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is public outside {@code internal} is API, so a type gets there only on purpose. */
class LayoutTest {
    private static final List<JavaClass> KIT = new ClassFileImporter()
            .importPaths("../core/target/classes", "../http/target/classes").stream()
                    .filter(type ->
                            type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                    .toList();

    @Test
    void everyPackageWithAPublicTypeIsInternalOrDocumented() throws IOException {
        String page = Files.readString(Path.of("../../docs/publishing.md"));

        assertThat(KIT.stream()
                        .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                        .map(type -> type.getPackageName().replace("dev.turnproof.", ""))
                        .filter(name -> !name.contains(".internal"))
                        .distinct())
                .contains("tck", "tck.fixture")
                .allSatisfy(name -> assertThat(page).contains("`" + name + "`"));
    }

    @Test
    void noTwoTypesShareAName() {
        assertThat(KIT).extracting(JavaClass::getSimpleName).isNotEmpty().doesNotHaveDuplicates();
    }
}
