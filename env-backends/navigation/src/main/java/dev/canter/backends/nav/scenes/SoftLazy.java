package dev.canter.backends.nav.scenes;

import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.function.Supplier;

/** A costly value that threads share. It is made once, and again only if memory ran short while nobody held it. */
public final class SoftLazy<T> {
    private final Supplier<T> maker;
    private SoftReference<T> held = new SoftReference<>(null);

    public SoftLazy(Supplier<T> maker) {
        this.maker = maker;
    }

    /** What tells a file from its earlier contents. */
    public static String stamp(Path file) {
        return file.toAbsolutePath() + " " + file.toFile().length() + " "
                + file.toFile().lastModified();
    }

    public synchronized T get() {
        T value = held.get();
        if (value == null) {
            value = maker.get();
            held = new SoftReference<>(value);
        }
        return value;
    }
}
