package dev.canter.gpu.runtime;

/** A call to a device's driver or libraries has failed. */
public final class GpuException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** {@code call} is the name of the native function, and {@code error} is what it returned, in words. */
    public GpuException(String call, String error) {
        super("the device failed in " + call + ": " + error);
    }

    /** For a call that is refused because of an earlier failure. */
    GpuException(GpuException earlier) {
        super(earlier.getMessage());
    }
}
