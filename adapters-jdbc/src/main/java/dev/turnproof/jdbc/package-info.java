/** The store ports on PostgreSQL, MariaDB, MySQL, SQLite and H2, from a plain {@code DataSource}. */
@NullMarked
package dev.turnproof.jdbc;

import org.jspecify.annotations.NullMarked;
