@NullMarked
package sluice.scheduler;

import org.jspecify.annotations.NullMarked;
