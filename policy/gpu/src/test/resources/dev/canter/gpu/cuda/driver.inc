// The driver, with one device of compute capability 9.0.

#define DRIVER(needs, ...) \
    return serve(__func__, needs, CUDA_ERROR_INVALID_VALUE, CUDA_ERROR_ILLEGAL_ADDRESS, [&] { __VA_ARGS__; })

const size_t DEVICE_BYTES = 8000000000;
static bool initialised;
static const CUcontext PRIMARY_CONTEXT = (CUcontext) &context_users;

struct CUmod_st {};
struct CUgraph_st { Work work; };
struct CUgraphExec_st { Work work; };

static void require_device(CUdevice device) {
    require(initialised && device == 0, "the driver must be initialised, and the device exist");
}

static void* allocate(Kind kind, size_t bytes) {
    require(bytes > 0, "an allocation must not be empty");
    void* memory = aligned_alloc(256, (bytes + 255) / 256 * 256);
    memset(memory, 0xff, std::min<size_t>(bytes, 4 << 20));
    return track(kind, memory, bytes);
}

// The ranges are checked when the copy is made, since a graph may outlive its memory.
static void copy(CUstream stream, Kind to_kind, void* to, Kind from_kind, const void* from, size_t bytes) {
    submit(stream, [=] {
        require_range(to_kind, to, bytes);
        require_range(from_kind, from, bytes);
        memcpy(to, from, bytes);
    });
}

CUresult cuGetErrorName(CUresult error, const char** name) {
    *name = error == CUDA_ERROR_ILLEGAL_ADDRESS ? "CUDA_ERROR_ILLEGAL_ADDRESS" : "CUDA_ERROR_INVALID_VALUE";
    return CUDA_SUCCESS;
}

CUresult cuInit(unsigned flags) {
    const char* visible = getenv("CUDA_VISIBLE_DEVICES");
    if (visible && !*visible) return CUDA_ERROR_NO_DEVICE;
    DRIVER(NOTHING, require(flags == 0, "the flags must be 0"); initialised = true);
}

CUresult cuDriverGetVersion(int* version) { DRIVER(NOTHING, *version = CUDA_VERSION); }
CUresult cuDeviceGetCount(int* count) { DRIVER(NOTHING, require_device(0); *count = 1); }
CUresult cuDeviceGet(CUdevice* device, int number) { DRIVER(NOTHING, require_device(number); *device = number); }
CUresult cuDeviceTotalMem(size_t* bytes, CUdevice device) { DRIVER(NOTHING, require_device(device); *bytes = DEVICE_BYTES); }

CUresult cuDeviceGetName(char* name, int length, CUdevice device) {
    DRIVER(NOTHING, require_device(device); snprintf(name, length, "Stand-in"));
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
    DRIVER(NOTHING, require_device(device); *value = attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? 9 : 0);
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
    DRIVER(NOTHING, require_device(device); context_users++; *context = PRIMARY_CONTEXT);
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
    DRIVER(NOTHING, {
        require(context_users-- > 0, "the context must be retained");
        if (context_users > 0) return;
        failed = false;
        require(objects.empty(), "all must be released before the context");
    });
}

CUresult cuCtxSetCurrent(CUcontext context) { DRIVER(NOTHING, context_is_current = context == PRIMARY_CONTEXT); }

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
    DRIVER(CREATES, require(!memcmp(image, "\177ELF", 4), "the image must be a cubin"); *module = track(MODULE, new CUmod_st));
}

CUresult cuModuleUnload(CUmodule module) { DRIVER(RELEASES, delete untrack(MODULE, module)); }

// It counts as creating, since the driver loads a kernel when it is first asked for.
CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
    DRIVER(CREATES, live(MODULE, module); require(functions.count(name), "the kernel must exist"); *function = &functions[name]);
}

CUresult cuMemGetInfo(size_t* available, size_t* total) { DRIVER(CONTEXT, *available = *total = DEVICE_BYTES); }
CUresult cuMemAlloc(CUdeviceptr* at, size_t bytes) { DRIVER(CREATES, *at = (CUdeviceptr) allocate(DEVICE_MEMORY, bytes)); }
CUresult cuMemAllocHost(void** at, size_t bytes) { DRIVER(CREATES, *at = allocate(PINNED_MEMORY, bytes)); }
CUresult cuMemFree(CUdeviceptr at) { DRIVER(RELEASES, free(untrack(DEVICE_MEMORY, (void*) at))); }
CUresult cuMemFreeHost(void* at) { DRIVER(RELEASES, free(untrack(PINNED_MEMORY, at))); }

CUresult cuStreamCreate(CUstream* stream, unsigned flags) {
    DRIVER(CONTEXT, {
        require(flags == CU_STREAM_NON_BLOCKING, "a stream must not wait for the default one");
        *stream = track(STREAM, new CUstream_st);
    });
}

CUresult cuStreamSynchronize(CUstream stream) {
    DRIVER(CONTEXT, require(!live(STREAM, stream)->capturing, "the stream must not be capturing"); drain(stream));
}

CUresult cuStreamDestroy(CUstream stream) { DRIVER(RELEASES, drain(live(STREAM, stream)); delete untrack(STREAM, stream)); }

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t bytes, CUstream stream) {
    DRIVER(CONTEXT, require(bytes > 0, "a copy must not be empty"); copy(stream, DEVICE_MEMORY, (void*) to, PINNED_MEMORY, from, bytes));
}

CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, size_t bytes, CUstream stream) {
    DRIVER(CONTEXT, require(bytes > 0, "a copy must not be empty"); copy(stream, PINNED_MEMORY, to, DEVICE_MEMORY, (void*) from, bytes));
}

CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t words, CUstream stream) {
    DRIVER(CONTEXT, submit(stream, [=] {
        require_range(DEVICE_MEMORY, (void*) to, words * 4);
        std::fill_n((unsigned*) to, words, value);
    }));
}

CUresult cuLaunchKernel(CUfunction function, unsigned x, unsigned y, unsigned z, unsigned threads_x, unsigned threads_y,
                        unsigned threads_z, unsigned shared_bytes, CUstream stream, void** arguments, void** extra) {
    DRIVER(CONTEXT, {
        require(x > 0 && y > 0 && z > 0 && x < 1u << 31 && y < 65536 && z < 65536, "the grid must be in range");
        require(threads_x == BLOCK_THREADS && threads_y == 1 && threads_z == 1, "the block must have its bound's size");
        require(shared_bytes == 0 && !extra, "the kernels take nothing but their arguments");
        submit(stream, function->bind({x, y, z}, arguments));
    });
}

CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
    DRIVER(CONTEXT, {
        require(mode != CU_STREAM_CAPTURE_MODE_GLOBAL, "other threads must stay free to wait for their streams");
        require(!std::exchange(live(STREAM, stream)->capturing, true), "the stream must not be capturing");
        captures++;
    });
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph* graph) {
    CUresult status = serve(__func__, NOTHING, CUDA_ERROR_INVALID_VALUE, CUDA_SUCCESS, [&] {
        require(std::exchange(live(STREAM, stream)->capturing, false), "the stream must be capturing");
        captures--;
        *graph = failed ? nullptr : track(GRAPH, new CUgraph_st{std::exchange(stream->captured, {})});
    });
    return status == CUDA_SUCCESS && !*graph ? CUDA_ERROR_ILLEGAL_ADDRESS : status;
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec* exec, CUgraph graph, unsigned long long flags) {
    DRIVER(CREATES, *exec = track(GRAPH_EXEC, new CUgraphExec_st{live(GRAPH, graph)->work}));
}

CUresult cuGraphLaunch(CUgraphExec exec, CUstream stream) {
    DRIVER(CONTEXT, live(GRAPH_EXEC, exec); submit(stream, [=] { for (auto& work : live(GRAPH_EXEC, exec)->work) work(); }));
}

CUresult cuGraphDestroy(CUgraph graph) { DRIVER(RELEASES, delete untrack(GRAPH, graph)); }
CUresult cuGraphExecDestroy(CUgraphExec exec) { DRIVER(RELEASES, delete untrack(GRAPH_EXEC, exec)); }
