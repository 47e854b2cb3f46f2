package dev.canter.common.files;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Random;

/**
 * A file that is written under a hidden name and then published by an atomic rename, under the rules of
 * {@link OutputFiles}. Readers never see half of it, even after a crash. Closing deletes a draft that was not
 * published.
 */
public final class Draft implements Closeable {
    private static final String PREFIX = ".canter-";
    private static final String SUFFIX = ".part";

    /** A younger draft may be one that another process is writing, such as a video. */
    private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

    private final Path file;

    /** The hidden name. It is random, so that the rename fails if the folder is swapped after the last check. */
    private final Path path;

    /** Creates the folder of {@code file}, but no file yet. */
    public Draft(Path file) throws IOException {
        this.file = file;
        OutputFiles.createFolders(file.resolveSibling(""));
        path = file.resolveSibling(PREFIX + HexFormat.of().toHexDigits(new Random().nextLong()) + SUFFIX);
    }

    /** Removes the drafts that killed processes left in a folder. */
    public static void removeAbandoned(Path folder) {
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, PREFIX + "?".repeat(16) + SUFFIX)) {
            Instant before = Instant.now().minus(ABANDONED_AFTER);
            for (Path draft : drafts) {
                if (Files.getLastModifiedTime(draft).toInstant().isBefore(before)) Files.deleteIfExists(draft);
            }
        } catch (IOException ignored) {
            // Old drafts only take up room, so failing to remove them is no error.
        }
    }

    /** The hidden name, for a caller that creates the file itself. */
    public Path path() {
        return path;
    }

    /** Creates the hidden file. The caller closes the channel before publishing. */
    public FileChannel open() throws IOException {
        return FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }

    /** Creates the hidden file with all its content, and flushes it to the disk. */
    public void write(OutputFiles.Content content) throws IOException {
        // Not a FileChannel, which an interrupt would close: an interrupt asks a run to save and stop.
        try (var stream = new FileOutputStream(Files.createFile(path).toFile())) {
            var buffered = new BufferedOutputStream(stream);
            content.writeTo(buffered);
            buffered.flush();
            stream.getFD().sync();
        }
    }

    /** Renames the draft to its real name. An existing file is replaced only if {@code replaceable} includes it. */
    public void publish(Replaceable replaceable) throws IOException {
        OutputFiles.requireReplaceable(file, replaceable);
        rename();
    }

    /** Renames the draft to its real name without any check. */
    void rename() throws IOException {
        Files.move(path, file, StandardCopyOption.ATOMIC_MOVE);
        flushFolder();
    }

    /** Gives the draft the name {@code target}, in the same folder. Returns false if that name is taken. */
    public boolean publishIfAbsent(Path target) throws IOException {
        FolderGuard.check(target);
        try {
            try {
                // Only one of two processes can link to a name, whereas both may pass the check within move().
                Files.createLink(target, path);
            } catch (UnsupportedOperationException | FileSystemException takenOrNoLinks) {
                Files.move(path, target);
            }
        } catch (FileAlreadyExistsException taken) {
            return false;
        }
        flushFolder();
        return true;
    }

    /** Publishes under the first {@linkplain OutputFiles#numbered numbered} name that is free or has equal bytes. */
    public Path publishUnderFreeName() throws IOException {
        for (int number = 1; ; number++) {
            Path target = OutputFiles.numbered(file, number);
            if (publishIfAbsent(target) || (Files.isRegularFile(target) && Files.mismatch(path, target) == -1)) {
                return target;
            }
        }
    }

    private void flushFolder() {
        // Only the asynchronous channel can flush while its thread is interrupted.
        try (var folder = AsynchronousFileChannel.open(file.resolveSibling("."))) {
            folder.force(true);
        } catch (IOException ignored) {
            // Some systems cannot flush a folder; the file is in place all the same.
        }
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(path);
    }
}
