package com.example;

import dev.turnproof.api.store.Store;
import javax.sql.DataSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class Application {
    public static void main(String[] args) {
        SpringApplication.run(Application.class, args);
    }

    @Bean
    Store store(DataSource dataSource) {
        return Store.ofSessions(tenant -> new TenantSessions(dataSource, tenant));
    }
}
