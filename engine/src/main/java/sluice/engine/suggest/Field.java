package sluice.engine.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sluice.engine.profile.ColumnProfile;
import sluice.engine.profile.Tally;
import sluice.engine.profile.ValueType;
import sluice.metadata.Json;

/**
 * A column's profile, and its part of a sample of rows.
 *
 * @param sample in the table's order
 */
record Field(ColumnProfile profile, List<@Nullable String> sample, Tally tally) {
    /** With fewer values, seeing no exception still leaves room for one in a hundred. */
    static final int ENOUGH = 300;
    /** With fewer, nothing is said about a column's values. */
    static final int FEWEST = 20;

    Field(ColumnProfile profile, List<@Nullable String> sample) {
        this(profile, sample, profile.values().all().orElseGet(() -> Tally.of(sample)));
    }

    String name() {
        return profile.name();
    }

    ValueType type() {
        return profile.type();
    }

    double distinctShare() {
        return profile.distinct() / (double) Math.max(1, profile.present());
    }

    /** Whether a word of the name, which may be in snake or camel case, matches. */
    boolean isCalled(String words) {
        return name().replaceAll("(?<=[a-z])(?=[A-Z])", "_").matches("(?is)(.*[^a-z])?(" + words + ")([^a-z].*)?");
    }

    boolean isCalledKey() {
        return isCalled("id|key|code|no|nr|num|number|ref|ident|uuid|guid|sku");
    }

    /** Whole numbers alone do not show a count: a price or a weight may have a fraction tomorrow. */
    boolean isCount() {
        return type().name().equals("integer") && isCalled("qty|quantity|count|cnt|units|items|pieces");
    }

    /** Whether the values could name things, as measures and prose do not. */
    boolean canIdentify() {
        return List.of("integer", "digits", "uuid", "text").contains(type().name())
                && profile.lengths().mean() <= 40
                && tally.share(value -> value.contains(" ")) < 0.1;
    }

    ObjectNode parameters() {
        return Json.object().put("column", name());
    }

    /** With the date format, for a rule that reads the values. */
    ObjectNode readingParameters() {
        return type().dateFormat() == null ? parameters() : parameters().put("date_format", type().dateFormat());
    }

    Proposal propose(String kind, String ruleType, ObjectNode parameters, boolean sure, String evidence) {
        return new Proposal(name() + "." + kind, ruleType, parameters, sure && profile.present() >= ENOUGH, evidence);
    }

    /** The sample as numbers or days, with NaN where a value is neither. */
    double[] positions() {
        Function<String, @Nullable BigDecimal> reader = type().reader();
        return sample.stream()
                .mapToDouble(value -> Optional.ofNullable(value)
                        .map(reader)
                        .map(BigDecimal::doubleValue)
                        .orElse(Double.NaN))
                .toArray();
    }
}
