/** Statistics of a table's columns. */
@NullMarked
package sluice.engine.profile;

import org.jspecify.annotations.NullMarked;
