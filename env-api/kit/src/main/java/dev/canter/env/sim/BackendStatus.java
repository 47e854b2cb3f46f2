package dev.canter.env.sim;

import java.util.BitSet;

/**
 * Tracks whether an {@link EngineBackend} is materialized, stepping, faulted or closed, and refuses calls that its
 * present state does not allow.
 */
final class BackendStatus {
    private final String type;
    private final Capabilities capabilities;
    /** The rows that an exception left half changed. */
    private final BitSet faulted;

    private boolean materialized;
    private boolean stepping;
    private boolean closed;

    BackendStatus(String type, Capabilities capabilities, int rows) {
        this.type = type;
        this.capabilities = capabilities;
        faulted = new BitSet(rows);
    }

    void requireOpen() {
        if (closed) throw new IllegalStateException("the " + type + " backend is closed");
    }

    void requireNotMaterialized(String what) {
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

    /** Allows faulted rows. It is for calls that replace a row's whole state, which clears its fault. */
    void requireMaterialized(Capability capability) {
        requireDeclared(capability);
        if (!materialized) throw new IllegalStateException("call materialize() first");
    }

    void requireReady(Capability capability) {
        requireMaterialized(capability);
        if (faulted.isEmpty()) return;
        throw new IllegalStateException("the " + type + " backend is faulted: a failure left " + faulted.cardinality()
                + " rows half changed, from row " + faulted.nextSetBit(0) + " on; give each a new state");
    }

    UnsupportedOperationException unsupported(String what) {
        return new UnsupportedOperationException("the " + type + " backend does not declare " + what);
    }

    /** Callers set this before they change rows and clear it afterwards, so that an exception leaves it set. */
    void setFaulted(int from, int to, boolean value) {
        faulted.set(from, to, value);
    }

    void setStepping(boolean value) {
        stepping = value;
    }

    void setMaterialized() {
        materialized = true;
    }

    /** Marks the backend as closed. Returns false if it was closed already. */
    boolean close() {
        boolean open = !closed;
        closed = true;
        return open;
    }
}
