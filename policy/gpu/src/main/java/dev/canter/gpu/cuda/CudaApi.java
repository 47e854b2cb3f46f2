package dev.canter.gpu.cuda;

import static dev.canter.gpu.runtime.NativeFunction.Type.INT;
import static dev.canter.gpu.runtime.NativeFunction.Type.LONG;
import static dev.canter.gpu.runtime.NativeFunction.Type.POINTER;

import dev.canter.gpu.runtime.NativeFunction;

/** The functions and constants of CUDA's driver that Canter uses. A test compares them with {@code cuda.h}. */
final class CudaApi {
    static final int CUDA_ERROR_NO_DEVICE = 100;
    static final int CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75;
    static final int CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76;
    static final int CU_STREAM_NON_BLOCKING = 1;
    static final int CU_STREAM_CAPTURE_MODE_RELAXED = 2;

    static final NativeFunction INIT = new NativeFunction("cuInit", INT, INT);
    static final NativeFunction GET_ERROR_NAME = new NativeFunction("cuGetErrorName", INT, INT, POINTER);
    static final NativeFunction DRIVER_GET_VERSION = new NativeFunction("cuDriverGetVersion", INT, POINTER);
    static final NativeFunction DEVICE_GET_COUNT = new NativeFunction("cuDeviceGetCount", INT, POINTER);
    static final NativeFunction DEVICE_GET = new NativeFunction("cuDeviceGet", INT, POINTER, INT);
    static final NativeFunction DEVICE_GET_NAME = new NativeFunction("cuDeviceGetName", INT, POINTER, INT, INT);
    static final NativeFunction DEVICE_GET_ATTRIBUTE =
            new NativeFunction("cuDeviceGetAttribute", INT, POINTER, INT, INT);
    static final NativeFunction DEVICE_TOTAL_MEM = new NativeFunction("cuDeviceTotalMem_v2", INT, POINTER, INT);

    static final NativeFunction PRIMARY_CTX_RETAIN = new NativeFunction("cuDevicePrimaryCtxRetain", INT, POINTER, INT);
    static final NativeFunction PRIMARY_CTX_RELEASE = new NativeFunction("cuDevicePrimaryCtxRelease_v2", INT, INT);
    static final NativeFunction CTX_SET_CURRENT = new NativeFunction("cuCtxSetCurrent", INT, POINTER);
    static final NativeFunction MODULE_LOAD_DATA = new NativeFunction("cuModuleLoadData", INT, POINTER, POINTER);
    static final NativeFunction MODULE_GET_FUNCTION =
            new NativeFunction("cuModuleGetFunction", INT, POINTER, POINTER, POINTER);
    static final NativeFunction MODULE_UNLOAD = new NativeFunction("cuModuleUnload", INT, POINTER);

    static final NativeFunction MEM_GET_INFO = new NativeFunction("cuMemGetInfo_v2", INT, POINTER, POINTER);
    static final NativeFunction MEM_ALLOC = new NativeFunction("cuMemAlloc_v2", INT, POINTER, LONG);
    static final NativeFunction MEM_FREE = new NativeFunction("cuMemFree_v2", INT, LONG);
    static final NativeFunction MEM_ALLOC_HOST = new NativeFunction("cuMemAllocHost_v2", INT, POINTER, LONG);
    static final NativeFunction MEM_FREE_HOST = new NativeFunction("cuMemFreeHost", INT, POINTER);

    static final NativeFunction STREAM_CREATE = new NativeFunction("cuStreamCreate", INT, POINTER, INT);
    static final NativeFunction STREAM_SYNCHRONIZE = new NativeFunction("cuStreamSynchronize", INT, POINTER);
    static final NativeFunction STREAM_DESTROY = new NativeFunction("cuStreamDestroy_v2", INT, POINTER);
    static final NativeFunction MEMCPY_TO_DEVICE =
            new NativeFunction("cuMemcpyHtoDAsync_v2", INT, LONG, POINTER, LONG, POINTER);
    static final NativeFunction MEMCPY_TO_HOST =
            new NativeFunction("cuMemcpyDtoHAsync_v2", INT, POINTER, LONG, LONG, POINTER);
    static final NativeFunction MEMSET = new NativeFunction("cuMemsetD32Async", INT, LONG, INT, LONG, POINTER);
    static final NativeFunction LAUNCH_KERNEL = new NativeFunction(
            "cuLaunchKernel", INT, POINTER, INT, INT, INT, INT, INT, INT, INT, POINTER, POINTER, POINTER);

    static final NativeFunction STREAM_BEGIN_CAPTURE = new NativeFunction("cuStreamBeginCapture_v2", INT, POINTER, INT);
    static final NativeFunction STREAM_END_CAPTURE = new NativeFunction("cuStreamEndCapture", INT, POINTER, POINTER);
    static final NativeFunction GRAPH_INSTANTIATE =
            new NativeFunction("cuGraphInstantiateWithFlags", INT, POINTER, POINTER, LONG);
    static final NativeFunction GRAPH_DESTROY = new NativeFunction("cuGraphDestroy", INT, POINTER);
    static final NativeFunction GRAPH_LAUNCH = new NativeFunction("cuGraphLaunch", INT, POINTER, POINTER);
    static final NativeFunction GRAPH_EXEC_DESTROY = new NativeFunction("cuGraphExecDestroy", INT, POINTER);

    private CudaApi() {}
}
