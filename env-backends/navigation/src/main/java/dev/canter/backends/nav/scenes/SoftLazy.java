package dev.canter.backends.nav.scenes;

import java.lang.ref.SoftReference;
import java.util.function.Supplier;

/**
 * A costly value that threads share. It is created on first use and held by a soft reference, so it is created again
 * only if memory ran short while nothing else referred to it.
 */
public final class SoftLazy<T> {
    private final Supplier<T> factory;
    private SoftReference<T> reference = new SoftReference<>(null);

    public SoftLazy(Supplier<T> factory) {
        this.factory = factory;
    }

    public synchronized T get() {
        T value = reference.get();
        if (value == null) {
            value = factory.get();
            reference = new SoftReference<>(value);
        }
        return value;
    }
}
