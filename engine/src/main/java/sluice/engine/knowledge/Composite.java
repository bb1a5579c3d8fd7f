package sluice.engine.knowledge;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.engine.knowledge.Verdict.Status;

/** Judges several values as a unit: each by its own domain, and then their combination. */
final class Composite {
    /** More ways than this to divide a text are not tried. */
    private static final int MOST_DIVISIONS = 5_000;

    private final List<Cleanser> parts;
    private final Cleanser whole;

    Composite(Domain domain) {
        this.parts = domain.parts().stream().map(Cleanser::new).toList();
        this.whole = new Cleanser(domain);
    }

    Verdict judge(List<@Nullable String> sources) {
        boolean complete = sources.stream().allMatch(source -> source != null && !source.isBlank());
        List<Verdict> verdicts = new ArrayList<>();
        List<@Nullable String> outputs = new ArrayList<>(sources);
        for (int i = 0; i < parts.size(); i++) {
            String source = sources.get(i);
            if (source != null && !source.isBlank()) {
                Verdict verdict = parts.get(i).judge(source, true);
                outputs.set(i, verdict.output());
                // A part whose domain lists nothing is left to the combination.
                if (verdict.status() != Status.NEW || parts.get(i).hasValues()) {
                    verdicts.add(verdict);
                }
            }
        }
        boolean matched = verdicts.stream().anyMatch(Verdict::matched);
        String suggested = null;
        if (complete && Domain.split(Domain.join(sources)).size() == parts.size()) {
            // A steward's answer is kept under the source values.
            String text = Domain.join(whole.knows(Domain.join(sources)) ? sources : outputs);
            Verdict combined = whole.judge(text, true);
            matched |= combined.matched();
            suggested = combined.suggested();
            if (combined.status().compareTo(Status.CORRECTED) <= 0 && whole.hasValues()) {
                verdicts.removeIf(part -> part.status() == Status.NEW || part.status() == Status.SUGGESTED);
                outputs = new ArrayList<>(Domain.split(combined.output()));
            }
            if (suggested != null && !whole.isAllowed(Domain.join(sources), suggested)) {
                suggested = null;
                combined = Verdict.of(Status.NEW, text, "not in the domain");
            }
            if (whole.hasValues() || combined.status() == Status.INVALID) {
                verdicts.add(combined);
            }
        } else if (complete && whole.hasValues()) {
            verdicts.add(Verdict.of(Status.INVALID, "", "a part holds |"));
        }
        Verdict worst = verdicts.stream()
                .max(Comparator.comparing(Verdict::status)
                        .thenComparing(one -> -Objects.requireNonNullElse(one.confidence(), 1.0)))
                .orElse(Verdict.of(Status.CORRECT, "", "valid"));
        if (worst.status().compareTo(Status.CORRECTED) > 0) {
            return new Verdict(worst.status(), sources, suggested, worst.confidence(), worst.reason(), matched);
        } else if (outputs.equals(sources)) {
            return new Verdict(Status.CORRECT, sources, null, null, "valid", matched);
        }
        Verdict change = worst.status() == Status.CORRECTED
                ? worst
                : Verdict.of(Status.CORRECTED, "", "case, accents or spacing");
        return new Verdict(Status.CORRECTED, outputs, null, change.confidence(), change.reason(), matched);
    }

    /** Divides a text at its commas or, failing that, between its words in the one way that gives most known parts. */
    Verdict parse(String text) {
        List<List<String>> ways = new ArrayList<>();
        divide(pieces(text, "[,;|]"), ", ", List.of(), ways);
        if (ways.isEmpty()) {
            divide(pieces(text, "[\\s,;|]"), " ", List.of(), ways);
        }
        TreeMap<Integer, List<List<String>>> byScore =
                ways.stream().collect(Collectors.groupingBy(this::score, TreeMap::new, Collectors.toList()));
        if (ways.isEmpty()
                || ways.size() > MOST_DIVISIONS
                || byScore.lastEntry().getValue().size() > 1) {
            return new Verdict(
                    Status.INVALID, Collections.nCopies(parts.size(), null), null, null, "cannot be parsed", false);
        }
        return judge(new ArrayList<>(byScore.lastEntry().getValue().get(0)));
    }

    private static List<String> pieces(String text, String separator) {
        return Stream.of(text.split(separator, -1))
                .map(String::strip)
                .filter(piece -> !piece.isEmpty())
                .toList();
    }

    private void divide(List<String> pieces, String glue, List<String> done, List<List<String>> ways) {
        int left = parts.size() - done.size();
        for (int taken = left == 1 ? Math.max(1, pieces.size()) : 1;
                taken <= pieces.size() - left + 1 && ways.size() <= MOST_DIVISIONS;
                taken++) {
            List<String> way = new ArrayList<>(done);
            way.add(String.join(glue, pieces.subList(0, taken)));
            if (left == 1) {
                ways.add(way);
            } else {
                divide(pieces.subList(taken, pieces.size()), glue, way, ways);
            }
        }
    }

    private int score(List<String> way) {
        return (whole.knows(Domain.join(way)) ? parts.size() + 1 : 0)
                + (int) IntStream.range(0, way.size())
                        .filter(i -> parts.get(i).knows(way.get(i)))
                        .count();
    }
}
