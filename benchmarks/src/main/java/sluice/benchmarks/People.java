package sluice.benchmarks;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Invents people, with names as unevenly spread as real ones, and copies them with a clerk's errors. A seed fixes them. */
final class People {
    static final List<String> COLUMNS =
            List.of("first_name", "surname", "born", "street", "city", "postcode", "phone", "email", "gender", "job");

    private static final String[] FIRST_NAMES = words(
            "james mary john patricia robert jennifer michael linda david elizabeth william barbara richard susan joseph jessica thomas sarah charles karen daniel lisa matthew nancy anthony sandra mark ashley paul emily steven donna andrew michelle kevin carol brian amanda george maria eric laura peter anna jose marie carl paula dennis denise");
    private static final String[] ONSETS = words("b br c ch cl d f g gr h j k l m n p r s sh st t th v w z");
    private static final String[] VOWELS = words("a a e e i o o u ai ea ou");
    private static final String[] CODAS = words("n r l s m t ck ll nd rt ng");
    private static final String[] ENDINGS = words("son ton er ley man s ford ez ski ini berg wood ell ov a");
    private static final String[] STREETS = words("street road avenue lane drive close");
    private static final String[] SHORT_STREETS = words("st rd ave ln dr cl");
    private static final String[] DOMAINS = words("example.com example.org example.net mail.example post.example");
    private static final String[] JOBS =
            words("clerk nurse teacher driver engineer cook farmer manager builder cleaner analyst retired student");

    private final Random random;

    /** Rows, and for each the number of the thing that it stands for. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and too many to box.
    record Labelled(List<String[]> rows, int[] entities) {}

    People(long seed) {
        random = new Random(seed);
    }

    /** A value for each of {@link #COLUMNS}. A missing value is empty. */
    String[] person() {
        int city = skewed(3000, 3);
        String street = (1 + skewed(400, 30)) + " " + word(2_000_000 + skewed(30_000, 20)) + " " + pick(STREETS);
        String postcode = String.valueOf(10_000
                + city * 30
                + Math.floorMod(street.substring(street.indexOf(' ')).hashCode(), 30));
        int surname = skewed(300_000, 10);
        return resident(
                word(surname) + ENDINGS[surname % ENDINGS.length],
                street,
                word(1_000_000 + city),
                postcode,
                "0" + (200 + city % 700) + " " + (1_000_000 + random.nextInt(9_000_000)));
    }

    /** Someone with the same surname, address and phone, but another first name and date of birth. */
    String[] relative(String[] person) {
        return resident(person[1], person[3], person[4], person[5], person[6]);
    }

    private String[] resident(String surname, String street, String city, String postcode, String phone) {
        int name = skewed(5000, 8);
        String first = name < FIRST_NAMES.length ? FIRST_NAMES[name] : word(3_000_000 + name);
        String email = first + "." + surname + random.nextInt(1000) + "@" + pick(DOMAINS);
        return new String[] {
            first,
            surname,
            LocalDate.of(1935, 1, 1).plusDays(random.nextInt(26_000)).toString(),
            street,
            city,
            postcode,
            phone,
            email,
            name % 2 == 0 ? "m" : "f",
            pick(JOBS)
        };
    }

    /** A shuffled table in which {@code copies} of the rows repeat another, each value spoilt with chance {@code errors}. */
    Labelled table(int size, double copies, double errors) {
        List<String[]> originals = Stream.generate(this::person)
                .limit(Math.max(1, Math.round(size * (1 - copies))))
                .toList();
        List<Integer> order = new ArrayList<>(IntStream.range(0, size).boxed().toList());
        Collections.shuffle(order, random);
        int[] entities = order.stream()
                .mapToInt(i -> i < originals.size() ? i : random.nextInt(originals.size()))
                .toArray();
        return new Labelled(
                IntStream.range(0, size)
                        .mapToObj(row -> order.get(row) < originals.size()
                                ? originals.get(entities[row])
                                : copy(originals.get(entities[row]), errors))
                        .toList(),
                entities);
    }

    /** Households of one to four, with no duplicates. */
    List<String[]> households(int size) {
        List<String[]> rows = new ArrayList<>();
        while (rows.size() < size) {
            String[] head = person();
            Set<String> names = new HashSet<>();
            Stream.generate(() -> relative(head))
                    .filter(one -> names.add(one[0]))
                    .limit(Math.min(1 + random.nextInt(4), size - rows.size()))
                    .forEach(rows::add);
        }
        return rows;
    }

    /** People of whom {@code relatives} share a household with another and {@code copies} repeat another. */
    Labelled mixed(int size, double relatives, double copies, double errors) {
        Labelled table = table((int) (size * (1 - relatives)), copies / (1 - relatives), errors);
        List<String[]> rows = new ArrayList<>(table.rows());
        int[] entities = Arrays.copyOf(table.entities(), size);
        while (rows.size() < size) {
            entities[rows.size()] = rows.size();
            rows.add(relative(rows.get(random.nextInt(table.rows().size()))));
        }
        return new Labelled(rows, entities);
    }

    /** Products in families that differ by size and colour, with no duplicates: name, code, brand, colour and price. */
    List<String[]> products(int size) {
        List<String[]> rows = new ArrayList<>();
        String[] colours = words("red blue green black white");
        for (int family = 0; rows.size() < size; family++) {
            String brand = word(4_000_000 + skewed(500, 3));
            String name = brand + " " + word(5_000_000 + family) + " " + word(6_000_000 + skewed(200, 5));
            int price = 1 + random.nextInt(200);
            for (int variant = random.nextInt(10); variant >= 0 && rows.size() < size; variant--) {
                String colour = colours[variant % colours.length];
                rows.add(new String[] {
                    name + " " + colour + " " + (250 + variant / colours.length * 500) + "ml",
                    "SKU-" + (1_000_000 + rows.size()),
                    brand,
                    colour,
                    price + variant / colours.length + ".99"
                });
            }
        }
        return rows;
    }

    String[] copy(String[] person, double errors) {
        String[] copy = person.clone();
        String[] other = person();
        for (int column = 0; column < copy.length; column++) {
            if (random.nextDouble() < errors) {
                int kind = random.nextInt(10);
                copy[column] = kind < 2
                        ? ""
                        : kind < 3 ? other[column] : kind < 5 ? shorten(copy[column]) : misspell(copy[column]);
            }
        }
        return copy;
    }

    private String shorten(String text) {
        for (int i = 0; i < STREETS.length; i++) {
            if (text.endsWith(" " + STREETS[i])) {
                return text.replace(" " + STREETS[i], " " + SHORT_STREETS[i]);
            }
        }
        return misspell(text);
    }

    /** The text with one character changed, dropped, added or swapped with the next. */
    String misspell(String text) {
        if (text.length() < 2) {
            return text;
        }
        int at = random.nextInt(text.length() - 1);
        char wrong = (char) (Character.isDigit(text.charAt(at)) ? '0' + random.nextInt(10) : 'a' + random.nextInt(26));
        String head = text.substring(0, at);
        return switch (random.nextInt(4)) {
            case 0 -> head + wrong + text.substring(at + 1);
            case 1 -> head + text.substring(at + 1);
            case 2 -> head + wrong + text.substring(at);
            default -> head + text.charAt(at + 1) + text.charAt(at) + text.substring(at + 2);
        };
    }

    /** A rank below {@code count}, whose chance falls as 1 / (rank + flatness): Zipf's law. */
    private int skewed(int count, double flatness) {
        return (int) (flatness * Math.pow(1 + count / flatness, random.nextDouble()) - flatness);
    }

    private String pick(String[] words) {
        return words[random.nextInt(words.length)];
    }

    private static String word(int number) {
        var letters = new java.util.SplittableRandom(number);
        var word = new StringBuilder();
        for (int syllables = 2; syllables > 0; syllables--) {
            word.append(ONSETS[letters.nextInt(ONSETS.length)]).append(VOWELS[letters.nextInt(VOWELS.length)]);
            word.append(letters.nextBoolean() ? CODAS[letters.nextInt(CODAS.length)] : "");
        }
        return word.toString();
    }

    private static String[] words(String text) {
        return text.split(" ", -1);
    }
}
