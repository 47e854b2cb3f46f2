package dev.canter.common.internal;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Describes I/O errors in messages for users. */
public final class FileErrors {
    private FileErrors() {}

    /** What went wrong, in words: the message of a file system exception is often just the path. */
    public static String reason(IOException e) {
        if (e instanceof AccessDeniedException) return "permission denied";
        if (e instanceof NoSuchFileException) return "no such file or folder";
        if (e instanceof FileAlreadyExistsException exists) return exists.getFile() + " is in the way";
        if (e instanceof FileSystemException other && other.getReason() != null) return other.getReason();
        return String.valueOf(e.getMessage());
    }

    /** The reason and the file's path, for a message that names only the folder. */
    public static String reasonAndFile(IOException e) {
        return e instanceof FileSystemException fault && fault.getFile() != null
                ? reason(e) + " (" + fault.getFile() + ")"
                : reason(e);
    }
}
