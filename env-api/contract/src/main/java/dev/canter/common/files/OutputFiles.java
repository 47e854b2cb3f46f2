package dev.canter.common.files;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Writes files so that nothing that exists is lost. All of Canter's output goes through this class or a {@link Draft}.
 *
 * <ol>
 *   <li>A file is replaced or removed only if it is empty, or if the caller's {@link Replaceable} includes it: a record
 *       in a folder that this process has locked, or Canter's own earlier output of the same kind.
 *   <li>Nothing is written under the path of a {@linkplain FolderGuard guarded} folder that was moved or deleted.
 *   <li>A file appears whole or not at all, unless it grows by appending.
 * </ol>
 */
public final class OutputFiles {
    /** Writes the content of a file. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;

        static Content of(byte[] bytes) {
            return out -> out.write(bytes);
        }

        static Content of(String text) {
            return of(text.getBytes(StandardCharsets.UTF_8));
        }

        static Content copyOf(Path file) {
            return out -> Files.copy(file, out);
        }
    }

    private OutputFiles() {}

    /** Throws if a write to {@code file} would be refused. Long work calls this first, to fail early. */
    public static void requireReplaceable(Path file, Replaceable replaceable) throws IOException {
        FolderGuard.check(file);
        if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) return;
        if (!Files.isRegularFile(file)) {
            throw new FileSystemException(file.toString(), null, "it is there, and not a plain file");
        }
        if (Files.size(file) > 0 && !replaceable.includes(file)) {
            throw new FileSystemException(
                    file.toString(), null, "it is there, and is not an earlier output of the same kind");
        }
    }

    /** Writes a file, and makes its folder if need be. */
    public static void write(Path file, Replaceable replaceable, Content content) throws IOException {
        try (var draft = new Draft(file)) {
            draft.write(content);
            draft.publish(replaceable);
        }
    }

    /** Writes a file unless there is one, and returns whether it did. Of several processes that try, one succeeds. */
    public static boolean writeIfAbsent(Path file, Content content) throws IOException {
        try (var draft = new Draft(file)) {
            draft.write(content);
            return draft.publishIfAbsent(file);
        }
    }

    /** Writes a file as {@link Draft#publishUnderFreeName} does, and returns its name. */
    public static Path writeUnderFreeName(Path file, Content content) throws IOException {
        try (var draft = new Draft(file)) {
            draft.write(content);
            return draft.publishUnderFreeName();
        }
    }

    /** The first {@linkplain #numbered numbered} name that is free now. */
    public static Path freeName(Path file) {
        int number = 1;
        while (Files.exists(numbered(file, number), LinkOption.NOFOLLOW_LINKS)) number++;
        return numbered(file, number);
    }

    /** {@code a.mp4} for 1, {@code a-2.mp4} for 2, and so on. */
    static Path numbered(Path file, int number) {
        if (number == 1) return file;
        return file.resolveSibling(String.valueOf(file.getFileName()).replaceFirst("(\\.\\w+)?$", "-" + number + "$0"));
    }

    /** Gives {@code to} the content of {@code from}, by a hard link where the file system has them. */
    public static void duplicate(Path from, Path to, Replaceable replaceable) throws IOException {
        try (var draft = new Draft(to)) {
            try {
                Files.createLink(draft.path(), from);
            } catch (UnsupportedOperationException | FileSystemException noLinks) {
                draft.write(Content.copyOf(from));
            }
            draft.publish(replaceable);
        }
    }

    /** Points a symbolic link at {@code target}. Only another link is replaced. */
    public static void link(Path link, Path target) throws IOException {
        try (var draft = new Draft(link)) {
            Files.createSymbolicLink(draft.path(), target);
            FolderGuard.check(link);
            if (!Files.isSymbolicLink(link)) requireReplaceable(link, file -> false);
            draft.rename();
        }
    }

    /** Opens a file for appending, and creates it and its folder if need be. The channel follows a moved folder. */
    public static FileChannel append(Path file, boolean mustBeNew) throws IOException {
        createFolders(file.resolveSibling(""));
        var creation = mustBeNew ? StandardOpenOption.CREATE_NEW : StandardOpenOption.CREATE;
        FileChannel channel = FileChannel.open(file, creation, StandardOpenOption.APPEND);
        try {
            // The folder may have moved since createFolders() checked, if the process was suspended.
            FolderGuard.check(file);
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Removes a file, and returns whether there was one. */
    public static boolean delete(Path file, Replaceable replaceable) throws IOException {
        requireReplaceable(file, replaceable);
        return Files.deleteIfExists(file);
    }

    /** Removes a folder if it is empty, and returns whether it did. */
    public static boolean deleteIfEmpty(Path folder) {
        return Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                && folder.toFile().delete();
    }

    /** Creates a folder and its parents, and returns it. */
    public static Path createFolders(Path folder) throws IOException {
        FolderGuard.check(folder);
        Files.createDirectories(folder);
        return folder;
    }
}
