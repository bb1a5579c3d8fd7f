package sluice.engine.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import sluice.engine.profile.Source;
import sluice.sql.Spelling;

/**
 * Proposes a list for a column of a few, well-attested values. It only warns, since one batch cannot show that a list
 * is complete. Being rare does not make a value wrong: a stray is rejected only if it misspells a listed value or stands
 * in for a missing one.
 */
final class ValueLists {
    private static final int LONGEST = 60;
    /** Real categories thin out by degrees. A drop this steep separates them from strays. */
    private static final int CLIFF = 20;
    /** Typing errors are many and scattered. A lone or recurring look-alike, as XLarge is of Large, may be meant. */
    private static final int FEWEST_TYPOS = 3;

    private static final String STAND_IN =
            "(?i)\\p{Punct}+|x{2,}|z{2,}|n/a|null|nil|nan|unk|unknown|undefined|missing|invalid|tbd";

    private ValueLists() {}

    static List<Proposal> propose(Field field) {
        if (field.profile().values().all().isEmpty()
                || !field.type().name().equals("text")
                || field.tally().count(Source::isCut) > 0
                || !field.profile().column().isText()) {
            return List.of();
        }
        List<Map.Entry<String, Long>> values = field.tally().top(Integer.MAX_VALUE);
        List<String> names = values.stream().map(Map.Entry::getKey).toList();
        long rest = field.profile().present();
        for (int size = 1; size <= Math.min(LONGEST, values.size()); size++) {
            long rarest = values.get(size - 1).getValue();
            rest -= rarest;
            boolean ends = size == values.size()
                    ? rarest >= 10
                    : rarest >= CLIFF * values.get(size).getValue();
            if (size > 1 && ends && rest <= Proposal.MOST_DIRT * field.profile().present()) {
                return rules(field, names.subList(0, size), names.subList(size, names.size()), rarest);
            }
        }
        return List.of();
    }

    private static List<Proposal> rules(Field field, List<String> listed, List<String> strays, long rarest) {
        List<String> typos = strays.stream()
                .filter(stray -> field.tally().counts().getOrDefault(stray, 0L) <= 2
                        && listed.stream().noneMatch(value -> restyles(stray, value))
                        && listed.stream().anyMatch(value -> resembles(stray, value)))
                .toList();
        List<String> slips = strays.stream()
                .filter(stray -> stray.matches(STAND_IN)
                        || listed.stream().anyMatch(value -> restyles(stray, value))
                        || (typos.size() >= FEWEST_TYPOS && typos.contains(stray)))
                .toList();
        Proposal list = field.propose(
                "values",
                "Allowed_Values",
                parameters(field, listed),
                false,
                "%d values, each in at least %d rows; of %d others, %d are misspellings or stand-ins"
                        .formatted(listed.size(), rarest, strays.size(), slips.size()));
        return slips.isEmpty()
                ? List.of(list)
                : List.of(
                        list,
                        field.propose(
                                "slips",
                                "Forbidden_Values",
                                parameters(field, slips),
                                true,
                                "these misspell a far commoner value, or stand in for a missing one"));
    }

    private static boolean restyles(String stray, String value) {
        return stray.strip().equalsIgnoreCase(value.strip());
    }

    /** Short codes are all one edit apart, so they resemble nothing. */
    private static boolean resembles(String stray, String value) {
        return value.length() >= 5 && !value.matches(".*[0-9].*") && Spelling.distance(stray, value) <= 1;
    }

    private static ObjectNode parameters(Field field, List<String> values) {
        ObjectNode parameters = field.parameters();
        values.stream().sorted().forEach(parameters.putArray("values")::add);
        return parameters;
    }
}
