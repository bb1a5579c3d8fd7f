package sluice.engine.files;

/** What a test's argument is once dbt has pasted it into SQL. */
final class DbtValues {
    private DbtValues() {}

    /** dbt puts quotes round a value without escaping it, so its users double their own. */
    static String quoted(Item item) {
        return printed(item).replace("''", "'");
    }

    static String sql(Item item) {
        // Outside quotes, 1.50 and 1.5 are the same number.
        return Draft.parse(item.json().isNumber() ? item.text() : printed(item)).sql();
    }

    /** dbt reads YAML 1.1 and prints the result as Python does, which turns no into False and 010 into 8. */
    private static String printed(Item item) {
        String text = item.text();
        if (item.json().isBoolean()) {
            return item.flag() ? "True" : "False";
        }
        if (!item.isString() && !text.matches("-?(0|[1-9][0-9]*)(\\.(0|[0-9]*[1-9]))?|[0-9]{4}-[0-9]{2}-[0-9]{2}")) {
            throw new NotCarried("dbt does not read the value " + (text.isEmpty() ? "null" : text)
                    + " as it is written; put it in quotes");
        }
        return text;
    }
}
