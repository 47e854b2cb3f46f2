package dev.canter.gpu.cuda;

import static dev.canter.gpu.runtime.NativeFunction.Type.INT;
import static dev.canter.gpu.runtime.NativeFunction.Type.POINTER;

import dev.canter.gpu.runtime.NativeFunction;

/** The functions of NVRTC that Canter uses. A test compares them with {@code nvrtc.h}. */
final class NvrtcApi {
    static final NativeFunction GET_ERROR_STRING = new NativeFunction("nvrtcGetErrorString", POINTER, INT);
    static final NativeFunction VERSION = new NativeFunction("nvrtcVersion", INT, POINTER, POINTER);
    static final NativeFunction GET_NUM_SUPPORTED_ARCHS = new NativeFunction("nvrtcGetNumSupportedArchs", INT, POINTER);
    static final NativeFunction GET_SUPPORTED_ARCHS = new NativeFunction("nvrtcGetSupportedArchs", INT, POINTER);

    static final NativeFunction CREATE_PROGRAM =
            new NativeFunction("nvrtcCreateProgram", INT, POINTER, POINTER, POINTER, INT, POINTER, POINTER);
    static final NativeFunction COMPILE_PROGRAM = new NativeFunction("nvrtcCompileProgram", INT, POINTER, INT, POINTER);
    static final NativeFunction DESTROY_PROGRAM = new NativeFunction("nvrtcDestroyProgram", INT, POINTER);
    static final NativeFunction GET_LOG_SIZE = new NativeFunction("nvrtcGetProgramLogSize", INT, POINTER, POINTER);
    static final NativeFunction GET_LOG = new NativeFunction("nvrtcGetProgramLog", INT, POINTER, POINTER);
    static final NativeFunction GET_CUBIN_SIZE = new NativeFunction("nvrtcGetCUBINSize", INT, POINTER, POINTER);
    static final NativeFunction GET_CUBIN = new NativeFunction("nvrtcGetCUBIN", INT, POINTER, POINTER);
    static final NativeFunction GET_PTX_SIZE = new NativeFunction("nvrtcGetPTXSize", INT, POINTER, POINTER);
    static final NativeFunction GET_PTX = new NativeFunction("nvrtcGetPTX", INT, POINTER, POINTER);

    private NvrtcApi() {}
}
