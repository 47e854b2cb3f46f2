// Stands in front of the system's OpenCL library, and fails the twentieth launch of the kernel FAILING_KERNEL. After
// that, all calls succeed but every read gives zeros, as a GPU may that has been reset.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define REAL(function) ((__typeof__(&function)) dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #function))

static int launches;

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset,
                              const size_t* threads, const size_t* group, cl_uint waits, const cl_event* events,
                              cl_event* event) {
    char name[64];
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    if (strcmp(name, getenv("FAILING_KERNEL")) == 0 && ++launches == 20) return CL_OUT_OF_RESOURCES;
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, axes, offset, threads, group, waits, events, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size, void* to,
                           cl_uint waits, const cl_event* events, cl_event* event) {
    if (launches < 20) return REAL(clEnqueueReadBuffer)(queue, buffer, blocking, offset, size, to, waits, events, event);
    memset(to, 0, size);
    return CL_SUCCESS;
}
