// CUDA's language on the CPU. The threads of a block are fibers, and each runs until the next barrier.

const int BLOCK_THREADS = 256;
const size_t FIBER_STACK_BYTES = 64 << 10;

struct Index {
    unsigned x, y, z;
};

static Index threadIdx, blockIdx, gridDim;

// swapcontext makes a system call at every switch, so it only starts the fibers.
static jmp_buf scheduler, fibers[BLOCK_THREADS];
static std::function<void()> thread_body;
static int threads_ended;

static __attribute__((noinline)) void yield_to_scheduler() {
    if (!_setjmp(fibers[threadIdx.x])) _longjmp(scheduler, 1);
}

static __attribute__((noinline)) void resume_fiber() {
    if (!_setjmp(scheduler)) _longjmp(fibers[threadIdx.x], 1);
}

static void fiber_main() {
    for (;;) {
        yield_to_scheduler();
        thread_body();
        threads_ended++;
    }
}

static __attribute__((noinline)) void start_fiber() {
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = {malloc(FIBER_STACK_BYTES), 0, FIBER_STACK_BYTES};
    makecontext(&context, fiber_main, 0);
    if (!_setjmp(scheduler)) setcontext(&context);
}

static void run_grid(Index grid, const std::function<void()>& body) {
    if (!thread_body) {
        for (threadIdx.x = 0; threadIdx.x < BLOCK_THREADS; threadIdx.x++) start_fiber();
    }
    thread_body = body;
    gridDim = grid;
    for (unsigned block = 0; block < grid.x * grid.y * grid.z; block++) {
        blockIdx = {block % grid.x, block / grid.x % grid.y, block / grid.x / grid.y};
        for (threads_ended = 0; threads_ended == 0;) {
            for (threadIdx.x = 0; threadIdx.x < BLOCK_THREADS; threadIdx.x++) resume_fiber();
        }
        if (threads_ended != BLOCK_THREADS) {
            fprintf(stderr, "CUDA stand-in: all threads of a block must reach a barrier\n");
            abort();
        }
    }
}

// A kernel copies its arguments at its launch, and returns the work of running a grid with them.
struct CUfunc_st {
    std::function<std::function<void()>(Index, void**)> bind;
};

static std::map<std::string, CUfunc_st> functions;

template <class T> static void require_argument(T) {}
template <class T> static void require_argument(T* pointer) { require_range(DEVICE_MEMORY, pointer, sizeof(T)); }

template <class... T, size_t... I>
static std::function<void()> bind_kernel(void (*kernel)(T...), Index grid, void** from, std::index_sequence<I...>) {
    return [=](T... values) -> std::function<void()> {
        return [=] {
            (require_argument(values), ...);
            run_grid(grid, [=] { kernel(values...); });
        };
    }(*(T*) from[I]...);
}

template <class... T> static bool add_kernel(const char* name, void (*kernel)(T...)) {
    functions[name].bind = [=](Index grid, void** arguments) {
        return bind_kernel(kernel, grid, arguments, std::index_sequence_for<T...>());
    };
    return true;
}

#undef __shared__
#undef __launch_bounds__
#undef __forceinline__
#define __shared__ static
#define __launch_bounds__(threads)
#define __forceinline__ inline
#define __syncthreads yield_to_scheduler

namespace kernels {
using std::copysign, std::cos, std::exp, std::expm1, std::fabs, std::fmax, std::fmin, std::log, std::log1p, std::sin,
    std::sqrt, std::tanh;
inline int min(int a, int b) { return a < b ? a : b; }
inline int max(int a, int b) { return a > b ? a : b; }

inline float __int_as_float(int bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
}
