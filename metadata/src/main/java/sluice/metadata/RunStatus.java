package sluice.metadata;

/** Where a run stands. */
public enum RunStatus implements Label {
    RUNNING,
    PUBLISHED,
    HELD,
    FAILED
}
