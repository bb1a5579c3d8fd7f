@NullMarked
package sluice.sql.template;

import org.jspecify.annotations.NullMarked;
