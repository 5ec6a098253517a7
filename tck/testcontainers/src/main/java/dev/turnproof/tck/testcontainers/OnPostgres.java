package dev.turnproof.tck.testcontainers;

import org.testcontainers.postgresql.PostgreSQLContainer;

/** A fixture on PostgreSQL in a container. Read {@code url}, {@code user} and {@code password} from the storage, and bring pgJDBC. */
public interface OnPostgres extends OnContainer {
    /** Override it, or set the property {@code turnproof.postgres.image} or {@code TURNPROOF_POSTGRES_IMAGE}. */
    default String image() {
        return Images.configured("postgres", "postgres:17");
    }

    /** Testcontainers turns fsync off, which would hide timing that production has. */
    @Override
    default PostgreSQLContainer container() {
        return new PostgreSQLContainer(Images.standingInFor("postgres", image()))
                .withPassword(Containers.newPassword())
                .withCommand("postgres", "-c", "fsync=on");
    }
}
