package dev.canter.gpu.opencl;

import static dev.canter.gpu.runtime.NativeFunction.Type.INT;
import static dev.canter.gpu.runtime.NativeFunction.Type.LONG;
import static dev.canter.gpu.runtime.NativeFunction.Type.POINTER;

import dev.canter.gpu.runtime.NativeFunction;

/** The functions and constants of OpenCL that Canter uses. A test compares them with {@code CL/cl.h}. */
final class OpenClApi {
    static final int CL_DEVICE_NOT_FOUND = -1;
    static final int CL_MEM_OBJECT_ALLOCATION_FAILURE = -4;
    static final int CL_OUT_OF_RESOURCES = -5;
    static final int CL_OUT_OF_HOST_MEMORY = -6;
    static final int CL_PLATFORM_NOT_FOUND_KHR = -1001;

    static final int CL_DEVICE_TYPE_CPU = 1 << 1;
    static final int CL_DEVICE_TYPE_GPU = 1 << 2;
    static final int CL_DEVICE_TYPE_ACCELERATOR = 1 << 3;
    static final int CL_DEVICE_TYPE = 0x1000;
    static final int CL_DEVICE_MAX_WORK_GROUP_SIZE = 0x1004;
    static final int CL_DEVICE_MAX_MEM_ALLOC_SIZE = 0x1010;
    static final int CL_DEVICE_GLOBAL_MEM_SIZE = 0x101F;
    static final int CL_DEVICE_NAME = 0x102B;
    static final int CL_DRIVER_VERSION = 0x102D;
    static final int CL_DEVICE_VERSION = 0x102F;
    static final int CL_MEM_READ_WRITE = 1;
    static final int CL_MEM_ALLOC_HOST_PTR = 1 << 4;
    static final int CL_MAP_READ = 1;
    static final int CL_MAP_WRITE = 1 << 1;
    static final int CL_PROGRAM_BINARY_SIZES = 0x1165;
    static final int CL_PROGRAM_BINARIES = 0x1166;
    static final int CL_PROGRAM_BUILD_LOG = 0x1183;

    static final NativeFunction GET_PLATFORM_IDS = new NativeFunction("clGetPlatformIDs", INT, INT, POINTER, POINTER);
    static final NativeFunction GET_DEVICE_IDS =
            new NativeFunction("clGetDeviceIDs", INT, POINTER, LONG, INT, POINTER, POINTER);
    static final NativeFunction GET_DEVICE_INFO =
            new NativeFunction("clGetDeviceInfo", INT, POINTER, INT, LONG, POINTER, POINTER);
    static final NativeFunction CREATE_CONTEXT =
            new NativeFunction("clCreateContext", POINTER, POINTER, INT, POINTER, POINTER, POINTER, POINTER);
    static final NativeFunction RELEASE_CONTEXT = new NativeFunction("clReleaseContext", INT, POINTER);

    static final NativeFunction CREATE_PROGRAM_WITH_SOURCE =
            new NativeFunction("clCreateProgramWithSource", POINTER, POINTER, INT, POINTER, POINTER, POINTER);
    static final NativeFunction CREATE_PROGRAM_WITH_BINARY = new NativeFunction(
            "clCreateProgramWithBinary", POINTER, POINTER, INT, POINTER, POINTER, POINTER, POINTER, POINTER);
    static final NativeFunction BUILD_PROGRAM =
            new NativeFunction("clBuildProgram", INT, POINTER, INT, POINTER, POINTER, POINTER, POINTER);
    static final NativeFunction GET_PROGRAM_INFO =
            new NativeFunction("clGetProgramInfo", INT, POINTER, INT, LONG, POINTER, POINTER);
    static final NativeFunction GET_PROGRAM_BUILD_INFO =
            new NativeFunction("clGetProgramBuildInfo", INT, POINTER, POINTER, INT, LONG, POINTER, POINTER);
    static final NativeFunction RELEASE_PROGRAM = new NativeFunction("clReleaseProgram", INT, POINTER);
    static final NativeFunction CREATE_KERNEL =
            new NativeFunction("clCreateKernel", POINTER, POINTER, POINTER, POINTER);
    static final NativeFunction SET_KERNEL_ARG = new NativeFunction("clSetKernelArg", INT, POINTER, INT, LONG, POINTER);
    static final NativeFunction RELEASE_KERNEL = new NativeFunction("clReleaseKernel", INT, POINTER);

    static final NativeFunction CREATE_BUFFER =
            new NativeFunction("clCreateBuffer", POINTER, POINTER, LONG, LONG, POINTER, POINTER);
    static final NativeFunction RELEASE_MEM_OBJECT = new NativeFunction("clReleaseMemObject", INT, POINTER);
    static final NativeFunction ENQUEUE_MAP_BUFFER = new NativeFunction(
            "clEnqueueMapBuffer", POINTER, POINTER, POINTER, INT, LONG, LONG, LONG, INT, POINTER, POINTER, POINTER);
    static final NativeFunction ENQUEUE_UNMAP_MEM_OBJECT =
            new NativeFunction("clEnqueueUnmapMemObject", INT, POINTER, POINTER, POINTER, INT, POINTER, POINTER);

    static final NativeFunction CREATE_COMMAND_QUEUE =
            new NativeFunction("clCreateCommandQueue", POINTER, POINTER, POINTER, LONG, POINTER);
    static final NativeFunction RELEASE_COMMAND_QUEUE = new NativeFunction("clReleaseCommandQueue", INT, POINTER);
    static final NativeFunction ENQUEUE_WRITE_BUFFER = new NativeFunction(
            "clEnqueueWriteBuffer", INT, POINTER, POINTER, INT, LONG, LONG, POINTER, INT, POINTER, POINTER);
    static final NativeFunction ENQUEUE_READ_BUFFER = new NativeFunction(
            "clEnqueueReadBuffer", INT, POINTER, POINTER, INT, LONG, LONG, POINTER, INT, POINTER, POINTER);
    static final NativeFunction ENQUEUE_FILL_BUFFER = new NativeFunction(
            "clEnqueueFillBuffer", INT, POINTER, POINTER, POINTER, LONG, LONG, LONG, INT, POINTER, POINTER);
    static final NativeFunction ENQUEUE_ND_RANGE_KERNEL = new NativeFunction(
            "clEnqueueNDRangeKernel", INT, POINTER, POINTER, INT, POINTER, POINTER, POINTER, INT, POINTER, POINTER);
    static final NativeFunction FLUSH = new NativeFunction("clFlush", INT, POINTER);
    static final NativeFunction FINISH = new NativeFunction("clFinish", INT, POINTER);

    private OpenClApi() {}
}
