package sluice.engine.report;

import static java.util.Objects.requireNonNull;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.sql.Quote;

/** A report as one page that needs no script and no network. Each of its queries has a limit, so the page has too. */
public final class HtmlReport {
    private static final int RULES_WITH_SAMPLES = 25;
    private static final int LONGEST_VALUE = 200;
    private static final int LONGEST_TEXT = 1500;
    private static final int MOST_BARS = 92;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'").withZone(ZoneOffset.UTC);

    private final Session session;
    private final Coverage coverage;
    private final Set<String> notices = new LinkedHashSet<>();

    public HtmlReport(Session session, Coverage coverage) {
        this.session = session;
        this.coverage = coverage;
    }

    /** Returns what the reader should be told, which the page says too. */
    public List<String> write(Writer out) {
        Map<String, Object> page = new HashMap<>();
        page.put("subject", coverage.subject());
        page.put("is_period", coverage.runId() == null);
        page.put("totals", query("totals"));
        List<Map<String, Object>> rules = query("rules");
        rules.stream()
                .filter(rule -> !"".equals(rule.get("sample_run_id")))
                .limit(RULES_WITH_SAMPLES)
                .forEach(this::addSamples);
        page.put("rules", section(rules));
        // A rule's author may read the runs, but not what was done about their rejects.
        boolean seesApprovals = session.ask("has_table_privilege('dq.run_approvals', 'SELECT')");
        if (!seesApprovals) {
            notices.add("Approvals are left out, as this role may not read dq.run_approvals.");
        }
        page.put(
                "holds",
                section(query("holds", seesApprovals ? "dq.run_approvals" : "(SELECT (NULL::dq.run_approvals).*)")));
        for (String name : List.of("destinations", "dimensions", "runs")) {
            page.put(name, section(query(name)));
        }
        page.put("changes", section(query("changes", coverage.ofRuleChanges(), coverage.ofJobs())));
        page.put("ageing", section(query("ageing", coverage.runId() == null ? coverage.ofJobs() : coverage.ofRuns())));
        long days = ChronoUnit.DAYS.between(coverage.from(), coverage.to()) + 1;
        String unit = days <= MOST_BARS ? "day" : days <= 7 * (MOST_BARS - 1) ? "week" : "month";
        page.put("unit", unit);
        page.put(
                "trend",
                section(query(
                        "trend",
                        Quote.literal(unit),
                        Coverage.date(coverage.from()),
                        Coverage.date(coverage.to()),
                        coverage.ofJobs())));
        page.put("notices", notices);
        new DefaultMustacheFactory("sluice/engine/report")
                .compile("report.html")
                .execute(out, page);
        return List.copyOf(notices);
    }

    private void addSamples(Map<String, Object> rule) {
        String runId = (String) requireNonNull(rule.get("sample_run_id"));
        String ruleId = (String) requireNonNull(rule.get("dq_rule_id"));
        List<Map<String, Object>> cells = query("samples", runId, Quote.literal(ruleId));
        if (!cells.isEmpty() && "".equals(cells.get(0).get("dq_reject_id"))) {
            notices.add("Sample rejects are left out. " + cells.get(0).get("note"));
        } else {
            rule.put("samples", section(cells));
        }
    }

    private List<Map<String, Object>> query(String name, String... literals) {
        String scope = Scripts.read(HtmlReport.class, "scope", coverage.ofRuns(), "" + (coverage.runId() != null));
        return session.query(scope + Scripts.read(HtmlReport.class, name, literals), HtmlReport::forReading);
    }

    /** Mustache leaves out a section whose value is false. */
    private static Object section(List<Map<String, Object>> rows) {
        if (rows.isEmpty()) {
            return false;
        }
        String shown = "%,d".formatted(rows.size());
        Object all = rows.get(0).getOrDefault("of_count", shown);
        return Map.of(
                "rows",
                rows,
                "first",
                rows.get(0),
                "last",
                rows.get(rows.size() - 1),
                "cut",
                all.equals(shown) ? "" : shown + " of " + all);
    }

    /** A column's name says how its value is written. NULL is empty, or Mustache would look for the name further out. */
    private static Map<String, Object> forReading(ResultSet row) throws SQLException {
        Map<String, Object> cells = new HashMap<>();
        for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
            String name = row.getMetaData().getColumnLabel(i);
            Object value = row.getObject(i);
            if (value == null || value instanceof Boolean) {
                cells.put(name, value == null ? "" : value);
            } else if (value instanceof Timestamp time) {
                cells.put(name, TIME.format(time.toInstant()));
            } else if (name.startsWith("rows_") || name.endsWith("_count")) {
                cells.put(name, "%,d".formatted(row.getLong(i)));
            } else if (name.startsWith("percent") || name.equals("bar")) {
                cells.put(name, percent(row.getBigDecimal(i)));
            } else if (name.equals("dq_rule_id")) {
                cells.put(name, row.getString(i));
            } else {
                int longest = name.equals("value") || name.equals("corrected") ? LONGEST_VALUE : LONGEST_TEXT;
                cells.put(name, shorten(row.getString(i), longest));
            }
        }
        return cells;
    }

    /** By code points, since half of a surrogate pair cannot be written. */
    private static String shorten(String text, int longest) {
        return text.codePointCount(0, text.length()) <= longest
                ? text
                : text.substring(0, text.offsetByCodePoints(0, longest)) + "…";
    }

    /** A few rows among millions must not show as none, nor the rest as all. */
    private static String percent(BigDecimal share) {
        RoundingMode rounding = share.doubleValue() < 0.01
                ? RoundingMode.UP
                : share.doubleValue() > 99.99 ? RoundingMode.DOWN : RoundingMode.HALF_UP;
        return share.setScale(2, rounding) + "%";
    }
}
