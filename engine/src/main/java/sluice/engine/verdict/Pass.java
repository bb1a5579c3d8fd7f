package sluice.engine.verdict;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import sluice.engine.plan.Scope;

/** Tests that share one scan of the stage. */
record Pass(List<RowTest> tests) {

    /** One function that is not parallel safe makes a whole query serial, so such tests keep to themselves. */
    static List<Pass> pack(List<RowTest> tests, Tuning tuning) {
        List<List<RowTest>> packs = new ArrayList<>();
        for (RowTest test : tests) {
            packs.stream()
                    .filter(pack -> fits(test, pack, tuning))
                    .findFirst()
                    .ifPresentOrElse(pack -> pack.add(test), () -> packs.add(new ArrayList<>(List.of(test))));
        }
        return packs.stream().map(Pass::new).toList();
    }

    private static boolean fits(RowTest test, List<RowTest> pack, Tuning tuning) {
        RowTest first = pack.get(0);
        return pack.size() < tuning.rulesPerPass()
                && !test.standsAlone()
                && !first.standsAlone()
                && test.serial() == first.serial()
                && test.check().scope().equals(first.check().scope())
                && test.patterns() + pack.stream().mapToInt(RowTest::patterns).sum() <= tuning.patternsPerPass();
    }

    List<Pass> halves() {
        int middle = tests.size() / 2;
        return List.of(new Pass(tests.subList(0, middle)), new Pass(tests.subList(middle, tests.size())));
    }

    /** Each row's broken rules are gathered as bits, so a good row costs no allocation. */
    String query() {
        Scope scope = tests.get(0).check().scope();
        if (tests.size() == 1) {
            return tests.get(0).query(null);
        }
        StringJoiner bits = new StringJoiner("\n           | ");
        StringJoiner numbers = new StringJoiner(", ");
        for (int i = 0; i < tests.size(); i++) {
            RowTest test = tests.get(i);
            bits.add("CASE WHEN %s THEN %d::bigint ELSE 0 END".formatted(Term.inOrder(test.terms()), 1L << i));
            numbers.add("CASE WHEN broken & %d <> 0 THEN %d END"
                    .formatted(1L << i, test.check().number()));
        }
        // OFFSET 0 keeps the planner from copying the whole expression into the WHERE.
        return """
                %1$sSELECT %2$s, unnest(array_remove(ARRAY[%3$s], NULL)), NULL::text
                FROM (SELECT %4$s,
                             %5$s
                      FROM %6$s OFFSET 0) AS checked (%2$s, broken)
                WHERE broken <> 0""".formatted(
                        scope.prefix(), scope.stage().rowId().columns(), numbers, scope.rowId(), bits, scope.from());
    }
}
