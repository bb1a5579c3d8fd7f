@NullMarked
package sluice.engine.shape;

import org.jspecify.annotations.NullMarked;
