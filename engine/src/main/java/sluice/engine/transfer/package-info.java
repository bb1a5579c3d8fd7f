@NullMarked
package sluice.engine.transfer;

import org.jspecify.annotations.NullMarked;
