package sluice.engine;

/** What a run is to do with its job. */
public sealed interface Task {
    /** Check the stage and route its rows. */
    record Stage() implements Task {}

    /** The same, but only if the stage still holds the batch of this held run. */
    record Approved(long heldRun) implements Task {}

    /**
     * Check the open rejects again, and release those that pass.
     *
     * @param dryRun whether to stop at the verdicts, and record nothing
     */
    record Replay(boolean dryRun) implements Task {}
}
