package dev.turnproof.tck.testcontainers;

import org.testcontainers.mysql.MySQLContainer;

/** A fixture on MySQL in a container. Read {@code url}, {@code user} and {@code password} from the storage, and bring Connector/J. */
public interface OnMySql extends OnContainer {
    /** Override it, or set the property {@code turnproof.mysql.image} or {@code TURNPROOF_MYSQL_IMAGE}. */
    default String image() {
        return Images.configured("mysql", "mysql:8.4");
    }

    @Override
    default MySQLContainer container() {
        return new MySQLContainer(Images.standingInFor("mysql", image())).withPassword(Containers.newPassword());
    }
}
