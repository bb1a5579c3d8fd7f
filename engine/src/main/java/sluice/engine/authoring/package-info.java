@NullMarked
package sluice.engine.authoring;

import org.jspecify.annotations.NullMarked;
