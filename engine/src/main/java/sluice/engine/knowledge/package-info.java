@NullMarked
package sluice.engine.knowledge;

import org.jspecify.annotations.NullMarked;
