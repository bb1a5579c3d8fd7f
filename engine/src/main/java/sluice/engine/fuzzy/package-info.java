@NullMarked
package sluice.engine.fuzzy;

import org.jspecify.annotations.NullMarked;
