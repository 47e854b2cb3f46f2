package dev.canter.gpu.cuda;

import dev.canter.gpu.runtime.Command;
import org.jspecify.annotations.Nullable;

/**
 * Queues the commands of cuBLAS and cuDNN on one stream. Each library gets a handle and a workspace at its first call.
 * Streams share neither, since their graphs run at the same time. The caller holds the context's lock.
 */
final class LibraryCalls implements AutoCloseable {
    private final CudaContext context;
    private final CudaToolkit toolkit;
    private final long stream;
    private final boolean tf32;
    private @Nullable CublasHandle cublas;
    private @Nullable CudnnHandle cudnn;
    private long cublasWorkspace;
    private long cudnnWorkspace;

    LibraryCalls(CudaContext context, CudaToolkit toolkit, long stream, boolean tf32) {
        this.context = context;
        this.toolkit = toolkit;
        this.stream = stream;
        this.tf32 = tf32;
    }

    void multiply(Command.LibraryProduct product) {
        if (cublasWorkspace == 0) cublasWorkspace = context.allocate(CublasHandle.WORKSPACE_BYTES);
        if (cublas == null) {
            cublas = new CublasHandle(toolkit.load(ToolkitLibrary.CUBLAS));
            cublas.configure(stream, cublasWorkspace, tf32);
        }
        cublas.multiply(product);
    }

    void convolve(Command.LibraryConvolution convolution) {
        if (cudnnWorkspace == 0) cudnnWorkspace = context.allocate(CudnnHandle.WORKSPACE_BYTES);
        if (cudnn == null) {
            cudnn = new CudnnHandle(toolkit.load(ToolkitLibrary.CUDNN), tf32);
            cudnn.setStream(stream);
        }
        cudnn.convolve(convolution, cudnnWorkspace);
    }

    @Override
    public void close() {
        if (cublas != null) cublas.close();
        if (cudnn != null) cudnn.close();
        if (cublasWorkspace != 0) context.free(cublasWorkspace);
        if (cudnnWorkspace != 0) context.free(cudnnWorkspace);
    }
}
