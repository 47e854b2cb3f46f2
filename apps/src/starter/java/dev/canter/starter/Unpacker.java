package dev.canter.starter;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Unpacks {@code canter.jar} into the cache, once, because the module path cannot name jars inside a jar. */
final class Unpacker {
    private Unpacker() {}

    /** Returns a folder in the user's cache that is named after the jar's content, and appears whole or not at all. */
    static Path unpack(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            List<? extends ZipEntry> entries = Collections.list(zip.entries());
            long hash = 0;
            for (ZipEntry entry : entries) hash = hash * 1_000_003 + entry.getCrc();
            Path folder = cache().resolve("jars").resolve(Long.toHexString(hash));
            if (!Files.isDirectory(folder)) copy(zip, entries, folder);
            return folder;
        }
    }

    private static Path cache() {
        String cacheHome = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        return cacheHome.isEmpty() ? Path.of(home, ".cache", "canter") : Path.of(cacheHome, "canter");
    }

    private static void copy(ZipFile zip, List<? extends ZipEntry> entries, Path folder) throws IOException {
        try {
            Path work = Files.createTempDirectory(Files.createDirectories(folder.getParent()), "work-");
            try {
                for (ZipEntry entry : entries) {
                    if (entry.isDirectory()) continue;
                    Path file = work.resolve(entry.getName());
                    Files.createDirectories(file.getParent());
                    try (InputStream in = zip.getInputStream(entry)) {
                        Files.copy(in, file);
                    }
                }
                Files.move(work, folder, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                delete(work.toFile());
            }
        } catch (IOException e) {
            boolean anotherWasFirst = Files.isDirectory(folder);
            if (anotherWasFirst) return;
            throw new IOException(
                    folder + " cannot be written (" + e + "); set XDG_CACHE_HOME to a folder with room", e);
        }
    }

    private static void delete(File file) {
        File[] inside = file.listFiles();
        for (File child : inside == null ? new File[0] : inside) delete(child);
        file.delete();
    }
}
