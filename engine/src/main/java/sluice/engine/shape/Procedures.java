package sluice.engine.shape;

import java.util.Map;
import java.util.Optional;
import sluice.engine.plan.Procedure;
import sluice.sql.template.RuleType;

/** The built-in rule types that are procedures. */
public final class Procedures {
    private static final Map<String, Procedure.Factory> BY_TYPE =
            Map.ofEntries(Map.entry("Derived_Column", DerivedColumn::of), Map.entry("Domain_Cleanse", DomainCleanse::of), Map.entry("Dependency_Repair", DependencyRepair::of));

    private Procedures() {}

    public static Optional<Procedure.Factory> of(RuleType type) {
        return Optional.ofNullable(type.builtIn() ? BY_TYPE.get(type.name()) : null);
    }
}
