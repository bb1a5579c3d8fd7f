@NullMarked
package sluice.engine.seal;

import org.jspecify.annotations.NullMarked;
