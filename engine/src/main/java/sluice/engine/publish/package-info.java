@NullMarked
package sluice.engine.publish;

import org.jspecify.annotations.NullMarked;
