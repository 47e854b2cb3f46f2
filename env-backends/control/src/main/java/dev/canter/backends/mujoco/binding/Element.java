package dev.canter.backends.mujoco.binding;

/** What an array of MuJoCo's holds. */
enum Element {
    BYTE(1),
    INT(4),
    FLOAT(4),
    LONG(8),
    DOUBLE(8);

    final int bytes;

    Element(int bytes) {
        this.bytes = bytes;
    }
}
