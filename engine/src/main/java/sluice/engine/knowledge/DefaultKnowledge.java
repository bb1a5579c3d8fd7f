package sluice.engine.knowledge;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.Currency;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.matching.Normalization;

/** The domains that come with Sluice. They are added once, and from then on are the user's to change or delete. */
public final class DefaultKnowledge {
    private static final Normalization WITHOUT_ACCENTS = new Normalization(false, true, true, false, "");

    /** Each domain's spellings, with the value that each stands for. */
    private final Map<String, Map<String, String>> domains = new LinkedHashMap<>();

    private DefaultKnowledge() {}

    public static void install(Session session) {
        if (session.ask("EXISTS (SELECT FROM dq.domain_versions WHERE domain_name = 'sluice.country')")) {
            return;
        }
        DefaultKnowledge knowledge = new DefaultKnowledge();
        knowledge.addFromTheJdk();
        knowledge.addFromTheLists();
        KnowledgeBase.store(session, knowledge.json(session.ask("getdatabaseencoding() = 'UTF8'")), false);
    }

    private void addFromTheJdk() {
        for (String code : Locale.getISOCountries()) {
            Locale country = new Locale.Builder().setRegion(code).build();
            String name = country.getDisplayCountry(Locale.ENGLISH);
            addNamed(
                    "country",
                    List.of(
                            name,
                            code,
                            country.getISO3Country(),
                            name.replace("&", "and").replace("St. ", "Saint ")));
            // Those in use. The JDK also knows withdrawn currencies, and gives some of them the same names.
            Currency currency = Currency.getInstance(country);
            if (currency != null) {
                add("sluice.currency", currency.getCurrencyCode(), List.of(currency.getDisplayName(Locale.ENGLISH)));
            }
        }
        for (String code : Locale.getISOLanguages()) {
            Locale language = Locale.forLanguageTag(code);
            addNamed(
                    "language",
                    List.of(
                            language.getDisplayLanguage(Locale.ENGLISH),
                            language.getLanguage(),
                            code,
                            language.getISO3Language()));
        }
    }

    private void addFromTheLists() {
        String domain = "";
        for (String line :
                Scripts.text(DefaultKnowledge.class, "defaults.txt").lines().toList()) {
            List<String> spellings = List.of(line.split(", ", -1));
            if (line.startsWith("[")) {
                domain = line.substring(1, line.length() - 1);
            } else if (domain.equals("country") && !line.isEmpty()) {
                for (String name : List.of("sluice.country", "sluice.country_code")) {
                    add(name, requireNonNull(requireNonNull(domains.get(name)).get(spellings.get(0))), spellings);
                }
            } else if (domain.equals("us_state") && !line.isEmpty()) {
                addNamed(domain, spellings);
            } else if (!domain.isEmpty() && !line.isEmpty()) {
                add("sluice." + domain, spellings.get(0), spellings);
            }
        }
    }

    /** For a name, a code and other spellings: one domain that leads to the name, and one that leads to the code. */
    private void addNamed(String domain, List<String> spellings) {
        add("sluice." + domain, spellings.get(0), spellings);
        add("sluice." + domain + "_code", spellings.get(1), spellings);
    }

    private void add(String domain, String leader, List<String> spellings) {
        Map<String, String> values = domains.computeIfAbsent(domain, key -> new TreeMap<>());
        values.put(leader, leader);
        spellings.forEach(spelling -> values.putIfAbsent(spelling, leader));
    }

    private JsonNode json(boolean unicode) {
        UnaryOperator<String> storable =
                text -> unicode ? text : WITHOUT_ACCENTS.apply(text).replaceAll("\\P{ASCII}", "'");
        ArrayNode json = JsonNodeFactory.instance.arrayNode();
        domains.forEach((name, spellings) -> {
            ArrayNode values = json.addObject()
                    .put("domain_name", name)
                    .put("description", "Comes with Sluice")
                    .put("correct_at", 0.8)
                    .put("suggest_at", 0.6)
                    .putArray("values");
            Set<String> seen = new HashSet<>();
            spellings.forEach((spelling, leader) -> {
                String value = storable.apply(spelling);
                String target = storable.apply(leader);
                if (seen.add(value)) {
                    values.addObject().put("value", value).put("corrected_to", value.equals(target) ? null : target);
                }
            });
        });
        return json;
    }
}
