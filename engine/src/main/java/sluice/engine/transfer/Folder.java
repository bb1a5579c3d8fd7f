package sluice.engine.transfer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import sluice.sql.Mistake;

/** A folder that names from the database cannot lead out of, by .. or by a symbolic link. */
record Folder(Path root) {
    static Folder at(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            throw new Mistake("There is no folder " + path + ".");
        }
        return new Folder(path.toRealPath());
    }

    /** The real place of a name, if it exists and is inside. Callers do not tell the two apart, which would reveal what is outside. */
    Optional<Path> find(String name) {
        try {
            return Optional.of(root.resolve(name).toRealPath()).filter(real -> real.startsWith(root));
        } catch (IOException | java.nio.file.InvalidPathException absent) {
            return Optional.empty();
        }
    }
}
