package dev.canter.common.files;

import java.nio.file.FileSystemException;
import java.nio.file.Path;

/** A write was refused because a {@link FolderGuard} found that its folder was moved or deleted. */
public final class FolderMovedException extends FileSystemException {
    FolderMovedException(Path folder) {
        super(folder.toString(), null, folder + " was moved or deleted while it was in use");
    }
}
