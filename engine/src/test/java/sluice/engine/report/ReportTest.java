package sluice.engine.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.StringReader;
import java.io.StringWriter;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;
import sluice.engine.db.Session;
import sluice.testing.Login;

class ReportTest extends AuditTest {

    @Test
    void countsEachBatchOnceAndNoReplay() {
        orders();
        publish(Map.of("run_date", "2026-01-01"));
        publish(Map.of("run_date", "2026-01-01"));
        job("max_reject_percent = 1");
        hold();
        job("max_reject_percent = NULL");
        stage("id integer, quantity text", "(4, '1'), (5, '1'), (6, '600'), (7, '700')");
        publish(Map.of("run_date", "2026-01-02"));
        correct(6, "{`quantity`: `6`}");
        replayed();
        sql(
                "UPDATE dq.run_log SET finished_at = now() - interval '40 days' WHERE run_id = (SELECT min(run_id) FROM dq.runs)");

        assertThat(rows("SELECT run_date, batches, rows_read, percent_rejected FROM dq.job_trends ORDER BY 1"))
                .containsExactly("2026-01-01|1|3|66.6667", "2026-01-02|1|4|50.0000");
        assertThat(rows("SELECT dq_rule_id, rows_failed, rows_errored FROM dq.rule_trends ORDER BY run_date"))
                .containsExactly("QTY|2|1", "QTY|2|0");
        assertThat(rows("SELECT dimension, rows_read, failures FROM dq.dimension_trends ORDER BY run_date"))
                .containsExactly("validity|3|2", "validity|4|2");
        assertThat(rows("SELECT rows_open, rows_held, rows_superseded, rows_released, rows_delivered, is_counted"
                        + " FROM dq.reconciliation ORDER BY run_id"))
                .containsExactly("0|0|2|0|1|f", "2|0|0|0|1|t", "0|2|0|0|0|f", "1|0|0|1|3|t");
        assertThat(rows("SELECT rows_open, rows_held, age_band FROM dq.reject_ageing ORDER BY run_id"))
                .containsExactly("2|0|31 to 90 days", "0|2|31 to 90 days", "1|0|0 to 7 days");
        assertThat(html(database().owner()))
                .contains("<dt>Rows read</dt><dd>7</dd>", "Released by a replay", "most&quot;: 500");
    }

    @Test
    void keepsMarkupAsTextAndLeavesOutSamplesThatMayNotBeRead() {
        stage("id integer, \"<u>\" text", "(1, '1'), (2, '<script>{{subject}}</script>')");
        condition("<img src=x>", "\"<u>\"::int > 5 AND '</pre><a>' <> ''");
        publish();

        assertThat(html(database().owner()))
                .contains("<mark>&lt;script&gt;{{subject}}&lt;/script&gt;</mark>", "<td>&lt;u&gt;</td>", "&lt;img")
                .doesNotContain("<script", "<img", "<u>", "<a>", "://", "left out");
        Login reader = reader();
        sql("REVOKE SELECT ON dq.run_approvals, dq.reject_changes, dq.corrections FROM " + reader.role());
        assertThat(html(reader))
                .contains(
                        "Approvals are left out",
                        "Sample rejects are left out.",
                        "may not read stage.orders_reject",
                        "&lt;img")
                .doesNotContain("&lt;script");
    }

    @Test
    void showsCiHeldAndFailedRunsInValidXmlWithoutValues() throws XPathExpressionException {
        orders();
        condition("<&\"\u0001]]>", "false");
        publish();
        job("max_reject_percent = 1");
        hold();
        condition("BROKEN", "no_such_column");
        mistake();

        StringWriter out = new StringWriter();
        try (Session session = Session.begin(engine.database())) {
            new JUnitReport(session, Coverage.period(session, List.of("orders"), null, null)).write(out);
        }
        String xml = out.toString();
        assertThat(xml).doesNotContain("two");
        assertThat(
                        find(
                                xml,
                                "concat(count(//testsuite), count(//testcase), sum(//@tests), sum(//@failures), sum(//@errors))"))
                .isEqualTo("37731");
        assertThat(find(xml, "//testsuite[1]/testcase[not(*)]/@name")).isEqualTo("<&\"\uFFFD]]>");
        assertThat(find(xml, "//testsuite[2]/testcase[1]/failure")).contains("max_reject_percent");
        assertThat(find(xml, "//testsuite[3]/testcase/error")).contains("no_such_column");
    }

    @Test
    void saysWhatIsWrongWithTheRequest() {
        assertThat(html(database().owner())).contains("There was no run in this period.");
        try (Session session = Session.begin(engine.database())) {
            assertThatThrownBy(() -> Coverage.run(session, 0)).hasMessage("There is no run 0 in dq.runs.");
            assertThatThrownBy(() -> Coverage.period(session, List.of("order"), null, null))
                    .hasMessageContaining("orders");
            assertThatThrownBy(() -> Coverage.period(session, List.of(), LocalDate.of(2026, 1, 1), LocalDate.EPOCH))
                    .hasMessageContaining("before it starts");
        }
    }

    private static String find(String xml, String path) throws XPathExpressionException {
        return XPathFactory.newInstance().newXPath().evaluate(path, new InputSource(new StringReader(xml)));
    }

    private static String html(Login login) {
        StringWriter out = new StringWriter();
        try (Session session = Session.begin(login.dataSource())) {
            new HtmlReport(session, Coverage.period(session, List.of(), LocalDate.of(2026, 1, 1), null)).write(out);
        }
        return out.toString();
    }
}
