package sluice.engine.knowledge;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import sluice.engine.knowledge.Verdict.Status;
import sluice.sql.Mistake;

/** Judges one text by a domain's values and terms. The domain's SQL rule is applied afterwards, on the server. */
final class Cleanser {
    private static final Pattern WORD = Pattern.compile("\\p{L}[\\p{L}\\p{M}']*");

    private final Domain domain;
    private final Map<String, Domain.Entry> entries = new HashMap<>();
    private final Map<String, String> terms = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Pattern anyTerm;
    private final boolean hasValues;
    private @Nullable Lexicon lexicon;

    Cleanser(Domain domain) {
        this.domain = domain;
        for (Domain.Entry entry : domain.entries()) {
            String value = tidy(entry.value());
            String target = entry.correctedTo() == null ? value : tidy(entry.correctedTo());
            Domain.Entry tidied = new Domain.Entry(value, target.equals(value) ? null : target, entry.invalid());
            Domain.Entry other = entries.put(value, tidied);
            if (other != null && !other.equals(tidied)) {
                throw new Mistake("Domain " + domain.name() + " gives " + value
                        + " two meanings. Give it one in dq.etl_dq_domain_value.");
            }
        }
        for (Domain.Entry entry : List.copyOf(entries.values())) {
            if (entry.correctedTo() != null) {
                entries.putIfAbsent(entry.correctedTo(), new Domain.Entry(entry.correctedTo(), null, false));
            }
        }
        entries.values().forEach(this::leader);
        hasValues = entries.values().stream().anyMatch(entry -> !entry.invalid());
        terms.putAll(domain.terms());
        anyTerm = Pattern.compile(terms.keySet().stream()
                .sorted(Comparator.comparing(String::length).reversed())
                .map(Pattern::quote)
                .collect(joining("|", "(?iu)(?<![\\p{L}\\p{N}])(?:", ")(?![\\p{L}\\p{N}])")));
    }

    /** Whether the domain lists any valid value. */
    boolean hasValues() {
        return hasValues;
    }

    /** Whether the text is listed, in some case or spacing, as valid or not. */
    boolean knows(String text) {
        return entries.containsKey(text)
                || !lexicon().meaningsOf(withTerms(text)).isEmpty();
    }

    /** @param fuzzy false where a near miss is simply another value, as among numbers and dates */
    Verdict judge(String source, boolean fuzzy) {
        Domain.Entry entry = entries.get(source);
        if (entry != null) {
            return known(
                    source,
                    entry.value(),
                    entry.correctedTo() == null ? "output format" : entry.invalid() ? "known error" : "synonym");
        }
        String text = withTerms(source);
        String reason = text.equals(source) ? "case, accents or spacing" : "term replaced";
        Set<String> meanings =
                entries.containsKey(text) ? Set.of(text) : lexicon().meaningsOf(text);
        if (meanings.size() == 1 && isAllowed(source, meanings.iterator().next())) {
            return known(source, meanings.iterator().next(), reason);
        } else if (hasValues) {
            return fuzzy ? nearest(source, text) : Verdict.of(Status.NEW, formatted(text), "not in the domain");
        } else if (domain.validIf() == null && terms.isEmpty() && domain.format() == null) {
            return Verdict.of(Status.NEW, source, "not in the domain");
        }
        return accepted(source, text, text.equals(source) ? "output format" : reason);
    }

    private Verdict nearest(String source, String text) {
        Lexicon.Guess guess = lexicon()
                .guess(text, domain.suggestAt(), value -> true, value -> isAllowed(source, value))
                .filter(found -> !requireNonNull(entries.get(found.value())).invalid())
                .orElse(null);
        if (guess == null) {
            return new Verdict(Status.NEW, List.of(formatted(text)), null, null, "not in the domain", true);
        }
        return guess.doubt() == null && guess.similarity() >= domain.correctAt()
                ? new Verdict(
                        Status.CORRECTED,
                        List.of(formatted(guess.value())),
                        null,
                        guess.confidence(),
                        guess.reason(),
                        true)
                : new Verdict(
                        Status.SUGGESTED, List.of(source), guess.value(), guess.confidence(), guess.reason(), true);
    }

    boolean isAllowed(String source, String value) {
        return !domain.refusals().contains(List.of(source, value));
    }

    private Verdict known(String source, String value, String reason) {
        Domain.Entry leader = leader(requireNonNull(entries.get(value)));
        return leader.invalid()
                ? Verdict.of(Status.INVALID, source, "listed as invalid")
                : accepted(source, leader.value(), reason);
    }

    private Verdict accepted(String source, String value, String reason) {
        String output = formatted(value);
        return output.equals(source)
                ? Verdict.of(Status.CORRECT, source, "valid")
                : Verdict.of(Status.CORRECTED, output, reason);
    }

    /** Adds each listed spelling, as standing for the end of its chain of corrections. */
    void addTo(Lexicon target) {
        for (Domain.Entry entry : entries.values()) {
            String leader = leader(entry).value();
            target.add(entry.value(), leader);
            String replaced = withTerms(entry.value());
            if (!replaced.equals(entry.value())) {
                target.add(replaced, leader);
            }
        }
    }

    private Lexicon lexicon() {
        if (lexicon == null) {
            lexicon = new Lexicon();
            addTo(lexicon);
        }
        return lexicon;
    }

    private Domain.Entry leader(Domain.Entry start) {
        Domain.Entry entry = start;
        for (int steps = 0; entry.correctedTo() != null; steps++) {
            if (steps > entries.size()) {
                throw new Mistake("In domain " + domain.name() + ", the corrections of " + entry.value()
                        + " lead back to it. Set corrected_to to NULL for the value that should lead.");
            }
            entry = requireNonNull(entries.get(entry.correctedTo()));
        }
        return entry;
    }

    private String tidy(String value) {
        if (domain.parts().isEmpty()) {
            return value;
        }
        List<String> parts = Domain.split(value);
        if (parts.size() != domain.parts().size()) {
            throw new Mistake("In domain %s, the value %s must have %d parts, with | between them."
                    .formatted(domain.name(), value, domain.parts().size()));
        }
        return Domain.join(parts);
    }

    private String withTerms(String text) {
        if (terms.isEmpty()) {
            return text;
        }
        String replaced = anyTerm.matcher(text)
                .replaceAll(term -> Matcher.quoteReplacement(terms.getOrDefault(term.group(), term.group())));
        return replaced.equals(text) ? text : replaced.replaceAll(" {2,}", " ").strip();
    }

    private String formatted(String text) {
        return switch (String.valueOf(domain.format())) {
            case "upper" -> text.toUpperCase(Locale.ROOT);
            case "lower" -> text.toLowerCase(Locale.ROOT);
            case "capitalize" ->
                WORD.matcher(text.toLowerCase(Locale.ROOT)).replaceAll(word -> {
                    int first = word.group().codePointAt(0);
                    boolean ordinal = word.start() > 0
                            && Character.isDigit(text.charAt(Math.min(word.start(), text.length()) - 1));
                    return ordinal
                            ? word.group()
                            : Character.toString(Character.toTitleCase(first))
                                    + word.group().substring(Character.charCount(first));
                });
            default -> text;
        };
    }
}
