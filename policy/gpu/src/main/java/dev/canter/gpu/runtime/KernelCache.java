package dev.canter.gpu.runtime;

import dev.canter.env.install.UserCache;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;

/**
 * Keeps compiled kernels in the user's cache folder, since compiling them takes seconds. A file ends with the digest of
 * its content, because a driver may crash on a damaged binary.
 */
public final class KernelCache {
    private static final int DIGEST_BYTES = 32;

    private final Path file;

    /** {@code key} lists all that the binary depends on: the source, the options, the compiler and the device. */
    public KernelCache(String... key) {
        byte[] digest = digest(String.join("\0", key).getBytes(StandardCharsets.UTF_8));
        file = UserCache.folder().resolve("kernels").resolve(HexFormat.of().formatHex(digest));
    }

    public Optional<byte[]> read() {
        try {
            byte[] stored = Files.readAllBytes(file);
            byte[] binary = Arrays.copyOf(stored, Math.max(0, stored.length - DIGEST_BYTES));
            return Arrays.equals(stored, withDigest(binary)) ? Optional.of(binary) : Optional.empty();
        } catch (IOException notCached) {
            return Optional.empty();
        }
    }

    /** Returns whether the binary was stored. Without a writable cache, the next run compiles it again. */
    public boolean write(byte[] binary) {
        try {
            Files.createDirectories(Objects.requireNonNull(file.getParent()));
            Files.write(file, withDigest(binary));
            return true;
        } catch (IOException notWritable) {
            return false;
        }
    }

    private static byte[] withDigest(byte[] binary) {
        return ByteBuffer.allocate(binary.length + DIGEST_BYTES)
                .put(binary)
                .put(digest(binary))
                .array();
    }

    private static byte[] digest(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
