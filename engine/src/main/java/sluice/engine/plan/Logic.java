package sluice.engine.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sluice.sql.Cell;
import sluice.sql.SqlText;

/** What a rule comes to once its template and parameters are filled in. */
public sealed interface Logic {

    /** The rule in SQL, for the record. */
    String sql();

    /**
     * True for a bad row.
     *
     * @param reason an expression that says what is wrong with it, for dq_error
     */
    record Condition(SqlText text, @Nullable String reason) implements Logic {
        public Condition(SqlText text) {
            this(text, null);
        }

        @Override
        public String sql() {
            return text.sql();
        }
    }

    /** A query that gives the bad rows, for rules that judge a row by the others. */
    record RowSet(SqlText query) implements Logic {
        @Override
        public String sql() {
            return query.sql();
        }
    }

    /** Of the rows that agree on the keys, all but the first. */
    record Keys(List<Cell> keys, List<SortKey> order, boolean nullsEqual, boolean preferPassing) implements Logic {
        @Override
        public String sql() {
            String partition = "PARTITION BY " + keys.stream().map(Cell::sql).collect(joining(", "));
            return order.isEmpty()
                    ? partition
                    : partition + " ORDER BY "
                            + order.stream().map(SortKey::sql).collect(joining(", "));
        }
    }

    /** A query that gives true for a bad batch. */
    record BatchQuery(SqlText query) implements Logic {
        /** What makes a query of a rule that was written as a bare condition. */
        public String opening() {
            return query.startsWith("select", "with") ? "" : "SELECT ";
        }

        @Override
        public String sql() {
            return query.sql();
        }
    }

    /** Work that takes more than a query. */
    record Computed(Procedure procedure) implements Logic {
        @Override
        public String sql() {
            return procedure.sql();
        }
    }
}
