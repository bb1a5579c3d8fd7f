@NullMarked
package sluice.scheduler.alerts;

import org.jspecify.annotations.NullMarked;
