package dev.canter.env.space;

import java.util.Locale;

/** The type of the values in an observation group. */
public enum ElementType {
    FLOAT32(Float.BYTES),
    UINT8(Byte.BYTES),
    INT32(Integer.BYTES);

    private final int bytes;

    ElementType(int bytes) {
        this.bytes = bytes;
    }

    public int bytes() {
        return bytes;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
