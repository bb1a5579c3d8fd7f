@NullMarked
package sluice.engine.governance;

import org.jspecify.annotations.NullMarked;
