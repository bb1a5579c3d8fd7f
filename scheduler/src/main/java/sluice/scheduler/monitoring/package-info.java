@NullMarked
package sluice.scheduler.monitoring;

import org.jspecify.annotations.NullMarked;
