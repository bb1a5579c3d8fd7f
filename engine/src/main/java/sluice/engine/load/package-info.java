@NullMarked
package sluice.engine.load;

import org.jspecify.annotations.NullMarked;
