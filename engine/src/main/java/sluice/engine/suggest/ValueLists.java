package sluice.engine.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import sluice.engine.profile.Source;

/** Proposes a closed list for a column of a few, well-attested values. */
final class ValueLists {
    private static final int LONGEST = 60;
    /** Real categories thin out by degrees. A drop this steep separates them from strays. */
    private static final int CLIFF = 20;

    private ValueLists() {}

    static Optional<Proposal> propose(Field field) {
        if (field.profile().values().all().isEmpty()
                || !field.type().name().equals("text")
                || field.tally().count(Source::isCut) > 0
                || !field.profile().column().isText()
                || field.profile().distinct() < 2) {
            return Optional.empty();
        }
        List<Map.Entry<String, Long>> values = field.tally().top(Integer.MAX_VALUE);
        long rest = field.profile().present();
        for (int size = 1; size <= Math.min(LONGEST, values.size()); size++) {
            long rarest = values.get(size - 1).getValue();
            rest -= rarest;
            boolean ends = size == values.size()
                    ? rarest >= 10
                    : rarest >= CLIFF * values.get(size).getValue();
            if (size > 1 && ends && rest <= Proposal.MOST_DIRT * field.profile().present()) {
                List<String> allowed = values.subList(0, size).stream()
                        .map(Map.Entry::getKey)
                        .sorted()
                        .toList();
                ObjectNode parameters = field.parameters();
                allowed.forEach(parameters.putArray("values")::add);
                // Strays that together outnumber a listed value's tenth may be a long tail of sound ones.
                boolean sure =
                        rarest >= 100 && rest <= Proposal.DIRT * field.profile().present() && rest * 10 <= rarest;
                return Optional.of(field.propose(
                        "values",
                        "Allowed_Values",
                        parameters,
                        sure,
                        "%d values, each in at least %d rows; %d other values are in %d rows together"
                                .formatted(size, rarest, values.size() - size, rest)));
            }
        }
        return Optional.empty();
    }
}
