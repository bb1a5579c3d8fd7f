@NullMarked
package sluice.engine;

import org.jspecify.annotations.NullMarked;
