@NullMarked
package sluice.metadata;

import org.jspecify.annotations.NullMarked;
