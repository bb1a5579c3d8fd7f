@NullMarked
package sluice.engine.rejects;

import org.jspecify.annotations.NullMarked;
