package sluice.engine.plan;

import java.util.LinkedHashMap;
import java.util.Map;
import sluice.engine.db.Session;
import sluice.metadata.Job;
import sluice.sql.Mentions;
import sluice.sql.Mistake;
import sluice.sql.Spelling;
import sluice.sql.SqlText;

/** Keeps the values of a job's sensitive columns out of what Sluice shows. It errs towards masking too much. */
public record Masking(Job job) {
    public static final String MASK = "***";

    /** A misspelt name would leave the real column in plain sight, so it stops the job. */
    public void inspect(Session session, Stage stage, Findings findings) {
        if (job.sensitiveColumns().isEmpty()) {
            return;
        }
        for (String name : session.metadata().jobs().unknownSensitiveColumns(job.name())) {
            findings.error(
                    null,
                    new Mistake("sensitive_columns names " + name + ", which " + stage.name() + " does not have."
                            + Spelling.didYouMean(name, stage.table().columnNames())
                            + " Correct it in each job on that stage."));
        }
    }

    /** A row that broke a check. Its dq_error may quote any value that the check reads. */
    public Map<String, String> sample(Check check, Map<String, String> row) {
        Map<String, String> shown = new LinkedHashMap<>(row);
        shown.replaceAll((column, value) -> isSensitive(check, column) ? MASK : value);
        if (names(check) || readsWholeRows(check)) {
            shown.computeIfPresent("dq_error", (column, error) -> MASK);
        }
        return shown;
    }

    /** Whether what a batch rule measured, such as a minimum or a sum, may give a value away. */
    public boolean hidesFigures(Check check) {
        if (!check.type().builtIn() || check.type().template() == null) {
            return names(check) || readsWholeRows(check);
        }
        // These measure only counts of rows, which later runs need as their history.
        return names(check) && !check.mentions().functions().contains("judge_by_history");
    }

    private boolean names(Check check) {
        return !job.sensitiveColumns().isEmpty()
                && check.mentions().names().stream().anyMatch(name -> isSensitive(check, name));
    }

    private boolean readsWholeRows(Check check) {
        Stage stage = check.scope().stage();
        return !job.sensitiveColumns().isEmpty()
                && (check.isOfLoad()
                        || Mentions.readsBeyond(
                                SqlText.parse("rule", check.sql()),
                                stage.alias(),
                                stage.table().columnNames()));
    }

    private boolean isSensitive(Check check, String column) {
        return isSensitive(check.scope().stage(), column);
    }

    /** What is made from a sensitive column is sensitive too. */
    public boolean isSensitive(Stage stage, String column) {
        return stage.sourcesOf(column).stream()
                .anyMatch(source -> job.sensitiveColumns().stream().anyMatch(source::equalsIgnoreCase));
    }
}
