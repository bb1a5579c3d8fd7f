package sluice.engine.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import sluice.metadata.Json;

/**
 * A rule that the data speaks for, before it has been tried.
 *
 * @param name unique among a table's proposals, and the same from one batch to the next
 * @param sure whether the evidence is strong enough to reject rows on
 */
record Proposal(String name, String type, ObjectNode parameters, boolean sure, String evidence) {
    /** A constraint that more rows than this break is doubtful. */
    static final double DIRT = 0.02;
    /** And one that more than this break is no constraint. */
    static final double MOST_DIRT = 0.05;

    static ObjectNode columns(String parameter, List<String> names) {
        ObjectNode parameters = Json.object();
        names.forEach(parameters.putArray(parameter)::add);
        return parameters;
    }

    static String percent(double share) {
        return share == 1 ? "100%" : Math.floor(share * 10_000) / 100 + "%";
    }
}
