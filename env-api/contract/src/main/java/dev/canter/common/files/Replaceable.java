package dev.canter.common.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Decides which existing files a write may replace. Every write that could replace a file must pass one. */
@FunctionalInterface
public interface Replaceable {
    /** Any file in a folder that this process has locked, such as the files of its own run. */
    Replaceable IN_LOCKED_FOLDER = FolderGuard::isLocked;

    /** Whether this existing, non-empty file may be replaced. */
    boolean includes(Path file) throws IOException;

    /** Files whose first 512 bytes, read as Latin-1, start with a match. This recognises Canter's own output. */
    static Replaceable startingWith(String regex) {
        Pattern signature = Pattern.compile(regex, Pattern.DOTALL);
        return file -> {
            try (InputStream in = Files.newInputStream(file)) {
                return signature
                        .matcher(new String(in.readNBytes(512), StandardCharsets.ISO_8859_1))
                        .lookingAt();
            }
        };
    }

    default Replaceable or(Replaceable other) {
        return file -> includes(file) || other.includes(file);
    }
}
