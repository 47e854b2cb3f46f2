package dev.canter.gpu.cuda;

import java.util.function.Consumer;
import java.util.function.Function;

/** A device's primary context, which cuBLAS and cuDNN also use. Every call needs it current on the calling thread. */
final class CudaContext implements AutoCloseable {
    /**
     * Held to capture a graph, and to create or release anything. Some of those calls wait for the whole device, as
     * {@code cublasDestroy} does, and that fails the captures of other threads in every capture mode. It is static
     * because all who open a device share its primary context. Launches, copies and waits do not take it.
     */
    private static final Object CAPTURE_LOCK = new Object();

    private final CudaLibrary driver;
    private final int device;

    /** The argument of {@code cuCtxSetCurrent}. */
    private final long[] handle;

    CudaContext(CudaLibrary driver, int device) {
        this.driver = driver;
        this.device = device;
        handle = new long[] {driver.get(CudaApi.PRIMARY_CTX_RETAIN, CudaLibrary.RESULT, device)};
    }

    /** Makes the context current on this thread, which is cheap and allocates nothing, and returns the driver. */
    CudaLibrary current() {
        driver.invoke(CudaApi.CTX_SET_CURRENT, handle);
        return driver;
    }

    /** Calls the driver with the context current, while no other thread captures, creates or releases. */
    <T> T exclusively(Function<CudaLibrary, T> calls) {
        synchronized (CAPTURE_LOCK) {
            return calls.apply(current());
        }
    }

    /** As {@link #exclusively}, for calls that must be tried even after the device has failed. */
    void release(Consumer<CudaLibrary> calls) {
        synchronized (CAPTURE_LOCK) {
            driver.release(CudaApi.CTX_SET_CURRENT, handle[0]);
            calls.accept(driver);
        }
    }

    /** The memory is aligned to 256 bytes, as the libraries want it. */
    long allocate(long bytes) {
        return exclusively(_ -> driver.get(CudaApi.MEM_ALLOC, CudaLibrary.RESULT, bytes));
    }

    void free(long address) {
        release(_ -> driver.release(CudaApi.MEM_FREE, address));
    }

    @Override
    public void close() {
        release(_ -> driver.release(CudaApi.PRIMARY_CTX_RELEASE, device));
    }
}
