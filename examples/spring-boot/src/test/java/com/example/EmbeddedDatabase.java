package com.example;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.test.context.DynamicPropertyRegistrar;

/** A real PostgreSQL. Flyway connects as its owner, and the application as a role without privileges of its own. */
@TestConfiguration
class EmbeddedDatabase {
    @Bean
    EmbeddedPostgres postgres() throws IOException {
        EmbeddedPostgres postgres = EmbeddedPostgres.builder()
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on")
                .start();
        JdbcClient.create(postgres.getPostgresDatabase())
                .sql("CREATE ROLE app LOGIN NOSUPERUSER NOBYPASSRLS")
                .update();
        return postgres;
    }

    @Bean
    DynamicPropertyRegistrar logins(EmbeddedPostgres postgres) {
        String url = "jdbc:postgresql://localhost:" + postgres.getPort() + "/postgres";
        return properties -> {
            properties.add("spring.datasource.url", () -> url);
            properties.add("spring.datasource.username", () -> "app");
            properties.add("spring.flyway.url", () -> url);
            properties.add("spring.flyway.user", () -> "postgres");
        };
    }
}
