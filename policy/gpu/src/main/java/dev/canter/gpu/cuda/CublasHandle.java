package dev.canter.gpu.cuda;

import dev.canter.gpu.runtime.Command;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;

/**
 * Multiplies matrices with cuBLAS. Its results repeat bit for bit, because a handle uses no atomics unless it is told
 * to, and has a workspace of its own.
 */
final class CublasHandle implements AutoCloseable {
    /** What NVIDIA recommends for its largest GPUs. Without one, cuBLAS would allocate inside each graph. */
    static final long WORKSPACE_BYTES = 32 << 20;

    private final CudaLibrary cublas;
    private final long handle;

    CublasHandle(CudaLibrary cublas) {
        this.cublas = cublas;
        handle = cublas.get(CublasApi.CREATE, CudaLibrary.RESULT);
    }

    void configure(long stream, long workspace, boolean tf32) {
        // In this order, because setting the stream resets the workspace.
        cublas.call(CublasApi.SET_STREAM, handle, stream);
        cublas.call(CublasApi.SET_WORKSPACE, handle, workspace, WORKSPACE_BYTES);
        int math = tf32 ? CublasApi.CUBLAS_TF32_TENSOR_OP_MATH : CublasApi.CUBLAS_DEFAULT_MATH;
        cublas.call(CublasApi.SET_MATH_MODE, handle, math);
    }

    /** cuBLAS is column-major, so it sees each matrix transposed, and computes {@code result' = right' * left'}. */
    void multiply(Command.LibraryProduct product) {
        try (Arena arena = Arena.ofConfined()) {
            cublas.call(
                    CublasApi.SGEMM,
                    handle,
                    operation(product.rightTransposed()),
                    operation(product.leftTransposed()),
                    product.columns(),
                    product.rows(),
                    product.depth(),
                    /* alpha */ arena.allocateFrom(ValueLayout.JAVA_FLOAT, 1f),
                    address(product.right()),
                    product.right().pitch(),
                    address(product.left()),
                    product.left().pitch(),
                    /* beta */ arena.allocateFrom(ValueLayout.JAVA_FLOAT, 0f),
                    address(product.result()),
                    product.result().pitch());
        }
    }

    private static int operation(boolean transposed) {
        return transposed ? CublasApi.CUBLAS_OP_T : CublasApi.CUBLAS_OP_N;
    }

    private static long address(Command.MatrixView matrix) {
        return matrix.buffer().handle() + (long) matrix.offset() * Float.BYTES;
    }

    @Override
    public void close() {
        cublas.release(CublasApi.DESTROY, handle);
    }
}
