package sluice.engine.shape;

import java.util.Map;
import java.util.Optional;
import sluice.engine.fuzzy.FuzzyDeDupe;
import sluice.engine.fuzzy.FuzzyLookup;
import sluice.engine.knowledge.DependencyRepair;
import sluice.engine.knowledge.DomainCleanse;
import sluice.engine.plan.Procedure;
import sluice.sql.template.RuleType;

/** The built-in rule types that are procedures. */
public final class Procedures {
    private static final Map<String, Procedure.Factory> BY_TYPE = Map.ofEntries(
            Map.entry("Fuzzy_Lookup", FuzzyLookup::new),
            Map.entry("Fuzzy_De_Dupe", FuzzyDeDupe.FACTORY),
            Map.entry("Audit_Column", Expressions::audit),
            Map.entry("Character_Map", CharacterMap::of),
            Map.entry("Conditional_Split", Routing::split),
            Map.entry("Convert_Column", TypeConversion::of),
            Map.entry("Copy_Column", Expressions::copied),
            Map.entry("Dependency_Repair", DependencyRepair::of),
            Map.entry("Derived_Column", Expressions::derived),
            Map.entry("Domain_Cleanse", DomainCleanse::of),
            Map.entry("Lookup", Lookup::of),
            Map.entry("Multicast", Routing::multicast),
            Map.entry("Sample", Routing::sample),
            Map.entry("Term_Extraction", Terms::extraction),
            Map.entry("Term_Lookup", Terms::lookup));

    private Procedures() {}

    public static Optional<Procedure.Factory> of(RuleType type) {
        return Optional.ofNullable(type.builtIn() ? BY_TYPE.get(type.name()) : null);
    }
}
