// A stand-in for NVIDIA's driver, cuBLAS and cuDNN, which computes on the CPU and fails the calls that break their
// documented rules. CudaStandIn.java compiles it against NVIDIA's headers. This file has what its parts share.
//
// Work is done only when someone waits for it, and new memory holds NaNs, so a missing wait or fill gives wrong results.

#include <cublas_v2.h>
#include <cuda.h>
#include <cudnn.h>
#include <setjmp.h>
#include <ucontext.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

using Work = std::vector<std::function<void()>>;

struct CUstream_st {
    Work pending, captured;
    bool capturing = false;
};

enum Kind { DEVICE_MEMORY, PINNED_MEMORY, MODULE, STREAM, GRAPH, GRAPH_EXEC, CUBLAS, CUDNN, DESCRIPTOR };

struct Object {
    Kind kind;
    size_t bytes;
};

static std::mutex one_call_at_a_time;
static std::map<const char*, Object> objects;
static std::map<std::string, long> call_counts;
static int context_users, captures, violations;
static thread_local bool context_is_current;

// The device fails at this call of this function, and then stays failed until its context is released.
static std::string failing_function = getenv("STAND_IN_FAILS_IN") ? getenv("STAND_IN_FAILS_IN") : "";
static long failing_call = getenv("STAND_IN_FAILS_AT") ? atol(getenv("STAND_IN_FAILS_AT")) : 1;
static bool failed;

static void require(bool holds, const char* rule) {
    if (!holds) throw rule;
}

template <class T> static T* track(Kind kind, T* object, size_t bytes = 0) {
    objects[(const char*) object] = {kind, bytes};
    return object;
}

template <class T> static T* live(Kind kind, T* object) {
    auto found = objects.find((const char*) object);
    require(found != objects.end() && found->second.kind == kind, "a handle must exist and not be released");
    return object;
}

template <class T> static T* untrack(Kind kind, T* object) {
    objects.erase((const char*) live(kind, object));
    return object;
}

static void require_range(Kind kind, const void* start, size_t bytes) {
    auto found = objects.upper_bound((const char*) start);
    bool inside = found != objects.begin() && (--found)->second.kind == kind
                  && (const char*) start + bytes <= found->first + found->second.bytes;
    require(inside, kind == PINNED_MEMORY ? "host memory must be pinned" : "device memory must be allocated");
}

static void submit(CUstream stream, std::function<void()> work) {
    (live(STREAM, stream)->capturing ? stream->captured : stream->pending).push_back(std::move(work));
}

static void drain(CUstream stream) {
    for (auto& work : std::exchange(stream->pending, {})) {
        if (!failed) work();
    }
}

// What a function needs. One that CREATES or RELEASES may wait for the whole device, which fails every capture.
enum Needs { NOTHING, CONTEXT, CREATES, RELEASES };

template <class Status, class Body>
static Status serve(const char* name, Needs needs, Status refused, Status failure, Body body) {
    std::lock_guard<std::mutex> lock(one_call_at_a_time);
    if (++call_counts[name] == failing_call && failing_function == name) failed = true;
    try {
        if (needs != NOTHING) require(context_is_current && context_users > 0, "a context must be current");
        if (needs == CREATES || needs == RELEASES) require(captures == 0, "no stream may be capturing");
        if (!failed || needs == NOTHING || needs == RELEASES) body();
        return failed && needs != NOTHING ? failure : Status(0);
    } catch (const char* rule) {
        fprintf(stderr, "CUDA stand-in: %s: %s\n", name, rule);
        violations++;
        return refused;
    }
}

// Keeps 10 bits of the fraction, if TF32 is allowed.
static float rounded(float value, bool tf32) {
    unsigned bits;
    memcpy(&bits, &value, sizeof bits);
    if (tf32) bits = (bits + 0x1000) & ~0x1fffu;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

// These five are for the tests.
extern "C" {
int standInViolations() { return violations; }
int standInLiveObjects() { return objects.size() + context_users; }
long standInCalls(const char* function) { return call_counts[function]; }

int standInFailNext(const char* function) {
    failing_function = function;
    failing_call = call_counts[function] + 1;
    return 0;
}

static size_t workspace_per_sample = 1024;
long standInSwapWorkspacePerSample(long bytes) { return std::exchange(workspace_per_sample, bytes); }
}

#include "threads.inc"
#include "driver.inc"
#include "cublas.inc"
#include "cudnn.inc"

namespace kernels {
#include "kernels.inc"
}
