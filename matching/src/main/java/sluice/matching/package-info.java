/**
 * Fuzzy lookup and de-duplication. Start at {@link sluice.matching.DeDupe} or {@link sluice.matching.Lookup}. Rows and
 * columns are numbered from 0. Add rows in key order: a tie between rows goes to the lower number.
 */
@NullMarked
package sluice.matching;

import org.jspecify.annotations.NullMarked;
