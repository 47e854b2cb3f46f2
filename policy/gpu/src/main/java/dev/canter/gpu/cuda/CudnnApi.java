package dev.canter.gpu.cuda;

import static dev.canter.gpu.runtime.NativeFunction.Type.INT;
import static dev.canter.gpu.runtime.NativeFunction.Type.LONG;
import static dev.canter.gpu.runtime.NativeFunction.Type.POINTER;

import dev.canter.gpu.runtime.NativeFunction;

/** The functions and constants of cuDNN that Canter uses. A test compares them with {@code cudnn.h}. */
final class CudnnApi {
    static final int CUDNN_STATUS_NOT_SUPPORTED = 3000;
    static final int CUDNN_STATUS_INTERNAL_ERROR = 4000;
    static final int CUDNN_DATA_FLOAT = 0;
    static final int CUDNN_TENSOR_NHWC = 1;
    static final int CUDNN_CROSS_CORRELATION = 1;
    static final int CUDNN_DEFAULT_MATH = 0;
    static final int CUDNN_FMA_MATH = 3;
    static final int CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM = 1;
    static final int CUDNN_CONVOLUTION_BWD_DATA_ALGO_1 = 1;
    static final int CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1 = 1;

    static final NativeFunction GET_ERROR_STRING = new NativeFunction("cudnnGetErrorString", POINTER, INT);
    static final NativeFunction GET_VERSION = new NativeFunction("cudnnGetVersion", LONG);
    static final NativeFunction GET_CUDART_VERSION = new NativeFunction("cudnnGetCudartVersion", LONG);
    static final NativeFunction CREATE = new NativeFunction("cudnnCreate", INT, POINTER);
    static final NativeFunction DESTROY = new NativeFunction("cudnnDestroy", INT, POINTER);
    static final NativeFunction SET_STREAM = new NativeFunction("cudnnSetStream", INT, POINTER, POINTER);

    static final NativeFunction CREATE_TENSOR = new NativeFunction("cudnnCreateTensorDescriptor", INT, POINTER);
    static final NativeFunction SET_TENSOR =
            new NativeFunction("cudnnSetTensor4dDescriptor", INT, POINTER, INT, INT, INT, INT, INT, INT);
    static final NativeFunction DESTROY_TENSOR = new NativeFunction("cudnnDestroyTensorDescriptor", INT, POINTER);
    static final NativeFunction CREATE_FILTER = new NativeFunction("cudnnCreateFilterDescriptor", INT, POINTER);
    static final NativeFunction SET_FILTER =
            new NativeFunction("cudnnSetFilter4dDescriptor", INT, POINTER, INT, INT, INT, INT, INT, INT);
    static final NativeFunction DESTROY_FILTER = new NativeFunction("cudnnDestroyFilterDescriptor", INT, POINTER);
    static final NativeFunction CREATE_CONVOLUTION =
            new NativeFunction("cudnnCreateConvolutionDescriptor", INT, POINTER);
    static final NativeFunction SET_CONVOLUTION =
            new NativeFunction("cudnnSetConvolution2dDescriptor", INT, POINTER, INT, INT, INT, INT, INT, INT, INT, INT);
    static final NativeFunction SET_GROUP_COUNT =
            new NativeFunction("cudnnSetConvolutionGroupCount", INT, POINTER, INT);
    static final NativeFunction SET_MATH_TYPE = new NativeFunction("cudnnSetConvolutionMathType", INT, POINTER, INT);
    static final NativeFunction DESTROY_CONVOLUTION =
            new NativeFunction("cudnnDestroyConvolutionDescriptor", INT, POINTER);

    static final NativeFunction FORWARD_WORKSPACE = new NativeFunction(
            "cudnnGetConvolutionForwardWorkspaceSize", INT, POINTER, POINTER, POINTER, POINTER, POINTER, INT, POINTER);
    static final NativeFunction BACKWARD_DATA_WORKSPACE = new NativeFunction(
            "cudnnGetConvolutionBackwardDataWorkspaceSize",
            INT,
            POINTER,
            POINTER,
            POINTER,
            POINTER,
            POINTER,
            INT,
            POINTER);
    static final NativeFunction BACKWARD_FILTER_WORKSPACE = new NativeFunction(
            "cudnnGetConvolutionBackwardFilterWorkspaceSize",
            INT,
            POINTER,
            POINTER,
            POINTER,
            POINTER,
            POINTER,
            INT,
            POINTER);
    static final NativeFunction FORWARD = new NativeFunction(
            "cudnnConvolutionForward",
            INT,
            POINTER,
            POINTER,
            POINTER,
            POINTER,
            POINTER,
            POINTER,
            POINTER,
            INT,
            POINTER,
            LONG,
            POINTER,
            POINTER,
            POINTER);
    static final NativeFunction BACKWARD_DATA = new NativeFunction(
            "cudnnConvolutionBackwardData",
            INT,
            POINTER,
            POINTER,
            POINTER,
            POINTER,
            POINTER,
            POINTER,
            POINTER,
            INT,
            POINTER,
            LONG,
            POINTER,
            POINTER,
            POINTER);
    static final NativeFunction BACKWARD_FILTER = new NativeFunction(
            "cudnnConvolutionBackwardFilter",
            INT,
            POINTER,
            POINTER,
            POINTER,
            POINTER,
            POINTER,
            POINTER,
            POINTER,
            INT,
            POINTER,
            LONG,
            POINTER,
            POINTER,
            POINTER);

    private CudnnApi() {}
}
