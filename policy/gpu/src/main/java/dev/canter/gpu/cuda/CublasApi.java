package dev.canter.gpu.cuda;

import static dev.canter.gpu.runtime.NativeFunction.Type.INT;
import static dev.canter.gpu.runtime.NativeFunction.Type.LONG;
import static dev.canter.gpu.runtime.NativeFunction.Type.POINTER;

import dev.canter.gpu.runtime.NativeFunction;

/** The functions and constants of cuBLAS that Canter uses. A test compares them with {@code cublas_v2.h}. */
final class CublasApi {
    static final int MAJOR_VERSION = 0;
    static final int MINOR_VERSION = 1;
    static final int CUBLAS_OP_N = 0;
    static final int CUBLAS_OP_T = 1;
    static final int CUBLAS_DEFAULT_MATH = 0;
    static final int CUBLAS_TF32_TENSOR_OP_MATH = 3;

    static final NativeFunction GET_STATUS_NAME = new NativeFunction("cublasGetStatusName", POINTER, INT);
    static final NativeFunction GET_PROPERTY = new NativeFunction("cublasGetProperty", INT, INT, POINTER);
    static final NativeFunction CREATE = new NativeFunction("cublasCreate_v2", INT, POINTER);
    static final NativeFunction DESTROY = new NativeFunction("cublasDestroy_v2", INT, POINTER);
    static final NativeFunction SET_STREAM = new NativeFunction("cublasSetStream_v2", INT, POINTER, POINTER);
    static final NativeFunction SET_WORKSPACE =
            new NativeFunction("cublasSetWorkspace_v2", INT, POINTER, POINTER, LONG);
    static final NativeFunction SET_MATH_MODE = new NativeFunction("cublasSetMathMode", INT, POINTER, INT);
    static final NativeFunction SGEMM = new NativeFunction(
            "cublasSgemm_v2",
            INT,
            POINTER,
            INT,
            INT,
            INT,
            INT,
            INT,
            POINTER,
            POINTER,
            INT,
            POINTER,
            INT,
            POINTER,
            POINTER,
            INT);

    private CublasApi() {}
}
