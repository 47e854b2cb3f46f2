package dev.canter.trainer.folder;

import dev.canter.common.BadInputException;
import dev.canter.common.files.Draft;
import dev.canter.common.files.FolderGuard;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.internal.FileErrors;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Locks a folder against a second writer, with messages for users when that fails. */
public final class FolderLock {
    private FolderLock() {}

    /**
     * Makes the folder if need be, and locks it.
     *
     * @param holder the kind of writer, such as "trainer"; each kind has a lock of its own
     */
    public static FolderGuard acquire(Path folder, String holder) {
        try {
            if (!Files.isWritable(OutputFiles.createFolders(folder))) {
                throw new AccessDeniedException(folder.toString());
            }
            FolderGuard lock =
                    InodeFolderGuard.lock(folder, "." + holder + ".lock").orElseThrow(() -> inUse(folder, holder));
            Draft.removeAbandoned(folder);
            return lock;
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
    }

    /** Refuses writes once the folder has moved, but takes no lock: for a process that writes beside the trainer. */
    public static FolderGuard guard(Path folder) {
        try {
            return InodeFolderGuard.of(folder);
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot open " + folder + ": " + FileErrors.reason(e) + "; check its permissions", e);
        }
    }

    static BadInputException unwritable(Path folder, IOException e) {
        return new BadInputException(
                "cannot write to " + folder + ": " + FileErrors.reason(e) + "; choose a folder that you may write to",
                e);
    }

    private static BadInputException inUse(Path folder, String holder) {
        return new BadInputException("another " + holder + " is using " + folder
                + "; wait for it to end, stop it, or choose another folder");
    }
}
