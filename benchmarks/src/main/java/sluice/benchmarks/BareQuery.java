package sluice.benchmarks;

import org.jooq.CloseableDSLContext;
import org.jooq.impl.DSL;

/** The least that a JVM can do with jOOQ: connect, and run one query. */
public final class BareQuery {
    private BareQuery() {}

    public static void main(String[] arguments) {
        try (CloseableDSLContext sql = DSL.using(arguments[0], arguments[1], arguments[2])) {
            System.out.println(sql.selectOne().fetchSingle().value1());
        }
    }
}
