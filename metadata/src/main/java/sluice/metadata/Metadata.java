package sluice.metadata;

import java.sql.Connection;
import org.jooq.DSLContext;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;

/** The stores of schema dq, working in whatever transaction the connection is in. */
public record Metadata(
        JobStore jobs,
        RuleStore rules,
        RuleTypeStore ruleTypes,
        DefinitionStore definitions,
        RunStore runs,
        ApprovalStore approvals,
        RequestStore requests,
        LoadStore loads,
        OutputTableStore outputTables,
        VersionStore version) {
    static {
        System.setProperty("org.jooq.no-logo", "true");
        System.setProperty("org.jooq.no-tips", "true");
    }

    public static Metadata on(Connection connection) {
        DSLContext sql = DSL.using(connection, SQLDialect.POSTGRES);
        return new Metadata(
                new JobStore(sql),
                new RuleStore(sql, true),
                new RuleTypeStore(sql),
                new DefinitionStore(sql),
                new RunStore(sql),
                new ApprovalStore(sql),
                new RequestStore(sql),
                new LoadStore(sql),
                new OutputTableStore(sql),
                new VersionStore(sql));
    }
}
