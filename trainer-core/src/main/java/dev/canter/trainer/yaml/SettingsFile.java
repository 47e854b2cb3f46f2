package dev.canter.trainer.yaml;

import dev.canter.common.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HexFormat;

/** Reads the text of a settings file, in whichever Unicode encoding an editor saved it. */
public final class SettingsFile {
    static final int MAX_BYTES = 4 << 20;

    private SettingsFile() {}

    public static String read(Path file) {
        try {
            var attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (attributes.isDirectory()) throw new BadInputException(file + " is a folder: name a YAML file in it");
            // Opening a pipe waits for a writer, and a device may never end.
            if (!attributes.isRegularFile()) {
                throw new BadInputException(
                        file + " is a pipe or a device: save the settings in a file, and name that");
            }
            requireSize(file.toString(), attributes.size());
            try (InputStream in = Files.newInputStream(file)) {
                byte[] bytes = in.readNBytes(MAX_BYTES + 1);
                requireSize(file.toString(), bytes.length);
                return decode(file, bytes);
            }
        } catch (NoSuchFileException e) {
            throw new BadInputException(
                    file + " does not exist: check the path, which stands for " + file.toAbsolutePath(), e);
        } catch (AccessDeniedException e) {
            throw new BadInputException(file + " may not be read: check its permissions", e);
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be read (" + e.getMessage() + "): check the path", e);
        }
    }

    static void requireSize(String origin, long bytes) {
        if (bytes > MAX_BYTES) {
            throw new BadInputException(origin + " has " + bytes + " bytes, but settings may take at most 4 MB ("
                    + MAX_BYTES + " bytes): check that it is the right file");
        }
    }

    private static String decode(Path file, byte[] bytes) {
        Charset charset = charsetOf(bytes);
        var text = CharBuffer.allocate(bytes.length);
        var result = charset.newDecoder().decode(ByteBuffer.wrap(bytes), text, true);
        text.flip();
        if (result.isError()) {
            long line = 1 + text.chars().filter(character -> character == '\n').count();
            throw new BadInputException(file + ", line " + line + ": this is not " + charset.name()
                    + " text. If it is the right file, save it as UTF-8");
        }
        return text.toString();
    }

    /** YAML starts with a byte-order mark or an ASCII character, so its first bytes tell the encoding. */
    private static Charset charsetOf(byte[] bytes) {
        String start = HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 4));
        if (start.matches("0000feff|000000..")) return StandardCharsets.UTF_32BE;
        if (start.matches("fffe0000|..000000")) return StandardCharsets.UTF_32LE;
        if (start.matches("(feff|00..).*")) return StandardCharsets.UTF_16BE;
        if (start.matches("(fffe|..00).*")) return StandardCharsets.UTF_16LE;
        return StandardCharsets.UTF_8;
    }
}
