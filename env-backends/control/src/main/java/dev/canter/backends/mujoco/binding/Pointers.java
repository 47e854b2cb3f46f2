package dev.canter.backends.mujoco.binding;

import java.lang.foreign.MemorySegment;

/** Reads what a C pointer points at. */
@SuppressWarnings("restricted")
final class Pointers {
    private Pointers() {}

    static MemorySegment segment(long address, long bytes) {
        return MemorySegment.ofAddress(address).reinterpret(bytes);
    }

    /** Reads a C string. A null pointer gives the empty string. */
    static String text(long address) {
        return address == 0 ? "" : segment(address, Integer.MAX_VALUE).getString(0);
    }

    /** An array within a struct's buffer. If it lies outside, the library's structs do not have the expected layout. */
    static MemorySegment within(MemorySegment buffer, long address, long bytes, Enum<?> name) {
        if (bytes == 0) return MemorySegment.NULL;
        long start = address - buffer.address();
        if (start < 0 || bytes < 0 || bytes > buffer.byteSize() - start) throw MujocoLibrary.wrongLayout(name.name());
        return buffer.asSlice(start, bytes);
    }
}
