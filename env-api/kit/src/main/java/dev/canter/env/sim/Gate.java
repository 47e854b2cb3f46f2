package dev.canter.env.sim;

import java.util.BitSet;

/** Which calls a backend allows at the moment. */
final class Gate {
    private final String type;
    private final Capabilities capabilities;
    /** Those that a failure left half changed. */
    private final BitSet faulted;

    private boolean materialized;
    private boolean stepping;
    private boolean closed;

    Gate(String type, Capabilities capabilities, int rows) {
        this.type = type;
        this.capabilities = capabilities;
        faulted = new BitSet(rows);
    }

    void requireOpen() {
        if (closed) throw new IllegalStateException("the " + type + " backend is closed");
    }

    void requireUnbuilt(String what) {
        requireOpen();
        if (materialized) {
            throw new IllegalStateException("it is too late for " + what + " once a backend is materialized");
        }
    }

    void requireDeclared(Capability capability) {
        requireOpen();
        if (stepping) throw new IllegalStateException("a substep's control must not call the backend");
        if (!capabilities.has(capability)) throw unsupported(capability.toString());
    }

    /** For the calls that replace a row's whole state, which is the cure for a fault. */
    void requireBuilt(Capability capability) {
        requireDeclared(capability);
        if (!materialized) throw new IllegalStateException("call materialize() first");
    }

    void requireReady(Capability capability) {
        requireBuilt(capability);
        if (faulted.isEmpty()) return;
        throw new IllegalStateException("the " + type + " backend is faulted: a failure left " + faulted.cardinality()
                + " rows half changed, from row " + faulted.nextSetBit(0) + " on; give each a new state");
    }

    UnsupportedOperationException unsupported(String what) {
        return new UnsupportedOperationException("the " + type + " backend does not declare " + what);
    }

    /** Set before a change and cleared after it, so that whatever is thrown leaves it set. */
    void setFaulted(int from, int to, boolean value) {
        faulted.set(from, to, value);
    }

    void setStepping(boolean value) {
        stepping = value;
    }

    void setMaterialized() {
        materialized = true;
    }

    /** Whether it was open. */
    boolean close() {
        boolean open = !closed;
        closed = true;
        return open;
    }
}
