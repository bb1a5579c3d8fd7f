/** Rules proposed from a table's data. */
@NullMarked
package sluice.engine.suggest;

import org.jspecify.annotations.NullMarked;
