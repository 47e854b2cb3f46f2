package dev.canter.common.files;

import java.nio.file.FileSystemException;
import java.nio.file.Path;

/** A write was refused because its folder's path no longer leads to the folder that the work began in. */
public final class FolderMovedException extends FileSystemException {
    FolderMovedException(Path folder) {
        super(folder.toString(), null, folder + " was moved or deleted while it was in use");
    }
}
