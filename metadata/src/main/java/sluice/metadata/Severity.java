package sluice.metadata;

/** Whether a row that breaks a rule is rejected, or only marked. */
public enum Severity implements Label {
    REJECT,
    WARN
}
