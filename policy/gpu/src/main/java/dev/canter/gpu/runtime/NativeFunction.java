package dev.canter.gpu.runtime;

import java.util.List;

/**
 * The declaration of a C function, which {@link SharedLibrary} calls. A test compares each declaration with the
 * vendor's header.
 */
public record NativeFunction(String name, Type result, List<Type> parameters) {
    /** The C types that these APIs take, on a 64-bit system. */
    public enum Type {
        /** 32 bits: an {@code int}, an {@code unsigned} or an enum. */
        INT,
        /** 64 bits: a {@code size_t}, a set of flags or a device address. */
        LONG,
        /** A host address or an opaque handle. */
        POINTER
    }

    public NativeFunction(String name, Type result, Type... parameters) {
        this(name, result, List.of(parameters));
    }
}
