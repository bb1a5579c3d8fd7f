@NullMarked
package sluice.engine.plan;

import org.jspecify.annotations.NullMarked;
