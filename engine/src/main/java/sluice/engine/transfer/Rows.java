package sluice.engine.transfer;

import java.io.IOException;

/** The rows of a file, as they stand in it. */
sealed interface Rows extends AutoCloseable permits TextRows, SheetRows {
    /** Returns false at the end of the file. */
    boolean next(Row into);

    @Override
    void close() throws IOException;
}
