package dev.turnproof.jdbc;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.error.StorageException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class H2VersionTest {
    @Test
    void aFileIsRefusedOnTheVersionThatLosesCommits(@TempDir Path directory) {
        String file = "jdbc:h2:" + directory.resolve("store");

        assertThatThrownBy(() -> checkAs("2.5.252", file))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("use 2.6");
        assertThatNoException().isThrownBy(() -> checkAs("2.4.240", file));
        assertThatNoException().isThrownBy(() -> checkAs("2.5.252", "jdbc:h2:mem:"));
    }

    private static void checkAs(String version, String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url)) {
            var dialect = new H2Dialect();
            dialect.requireSound(new Sql(connection, dialect, sql -> sql.replace("H2VERSION()", "'" + version + "'")));
        }
    }
}
