package dev.turnproof.tck.testcontainers;

import org.testcontainers.mariadb.MariaDBContainer;

/** A fixture on MariaDB in a container. Read {@code url}, {@code user} and {@code password} from the storage, and bring its driver. */
public interface OnMariaDb extends OnContainer {
    /** Override it, or set the property {@code turnproof.mariadb.image} or {@code TURNPROOF_MARIADB_IMAGE}. */
    default String image() {
        return Images.configured("mariadb", "mariadb:11.4");
    }

    @Override
    default MariaDBContainer container() {
        return new MariaDBContainer(Images.standingInFor("mariadb", image())).withPassword(Containers.newPassword());
    }
}
