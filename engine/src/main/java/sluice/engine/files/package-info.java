/** Jobs, rules and rule types as YAML files: export, apply, and conversion from dbt and data contracts. */
@NullMarked
package sluice.engine.files;

import org.jspecify.annotations.NullMarked;
