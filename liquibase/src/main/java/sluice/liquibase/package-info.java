@NullMarked
package sluice.liquibase;

import org.jspecify.annotations.NullMarked;
