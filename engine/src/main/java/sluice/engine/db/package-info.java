@NullMarked
package sluice.engine.db;

import org.jspecify.annotations.NullMarked;
