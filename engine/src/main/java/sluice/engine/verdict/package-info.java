@NullMarked
package sluice.engine.verdict;

import org.jspecify.annotations.NullMarked;
