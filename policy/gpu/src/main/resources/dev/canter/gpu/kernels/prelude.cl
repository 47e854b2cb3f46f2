// The kernels are written once, in the C that OpenCL and CUDA both compile. These macros stand for the differences.
//
// All kernels keep three rules. A group has GROUP_SIZE threads. No two threads add to the same value, and every sum has
// a fixed order, so results repeat bit for bit. A value of one sample never depends on the other samples of a batch.
// Matrices are row-major, and images are laid out as sample, height, width, channel.

#define GROUP_SIZE 256

#ifdef __OPENCL_VERSION__

#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
#define FUNCTION static inline __attribute__((always_inline))
#define GLOBAL __global
#define LOCAL __local
#define SHARED __local __attribute__((aligned(16)))
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define THREAD ((int) get_local_id(0))
#define GROUP_X ((int) get_group_id(0))
#define GROUP_Y ((int) get_group_id(1))
#define GROUP_Z ((int) get_group_id(2))
#define GROUPS_X ((int) get_num_groups(0))
#define GROUPS_Y ((int) get_num_groups(1))
typedef long offset64;

#else

#define KERNEL extern "C" __global__ void __launch_bounds__(GROUP_SIZE)
#define FUNCTION static __device__ __forceinline__
#define GLOBAL
#define LOCAL
#define SHARED __shared__ __align__(16)
#define BARRIER() __syncthreads()
#define THREAD ((int) threadIdx.x)
#define GROUP_X ((int) blockIdx.x)
#define GROUP_Y ((int) blockIdx.y)
#define GROUP_Z ((int) blockIdx.z)
#define GROUPS_X ((int) gridDim.x)
#define GROUPS_Y ((int) gridDim.y)
typedef long long offset64;
#define as_float __int_as_float
#define as_int __float_as_int

#endif

#define UNROLL _Pragma("unroll")

// The number of this thread among all threads along x.
#define ITEM (GROUP_X * GROUP_SIZE + THREAD)

#define POSITIVE_INFINITY as_float(0x7f800000)

// A batch table lists the samples of a pass: this header, their slots, and then the start and length of each sequence.
// BatchTable.java writes it.
#define BATCH_SAMPLES 0
#define BATCH_SEQUENCES 1
#define BATCH_SCALE 2
#define BATCH_LOG_ROW 3
#define BATCH_SLOTS 4

// A record holds the recurrent state and the observation of one slot. These parameters say where the records are.
#define RECORDS GLOBAL const float* records, int record_words, int records_at, GLOBAL const int* batch

// The record of a row of the batch. All records together may exceed the range of an int.
#define RECORD(row) (records + records_at + (offset64) batch[BATCH_SLOTS + (row)] * record_words)

// Where part `index` starts when `size` things are divided into `parts`.
FUNCTION int part_start(int size, int parts, int index) {
    return (int) ((offset64) size * index / parts);
}

// Unlike fmin and fmax, this keeps a NaN, so that the optimiser sees it and skips the step.
FUNCTION float limit(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

enum { SUM, MINIMUM, MAXIMUM };

// Combines one value from each thread of the group, and returns the result to all of them.
FUNCTION float reduce_group(int operation, float value, LOCAL float* shared) {
    shared[THREAD] = value;
    BARRIER();
    for (int distance = GROUP_SIZE / 2; distance > 0; distance /= 2) {
        if (THREAD < distance) {
            float a = shared[THREAD];
            float b = shared[THREAD + distance];
            shared[THREAD] = operation == SUM ? a + b : operation == MINIMUM ? fmin(a, b) : fmax(a, b);
        }
        BARRIER();
    }
    float result = shared[0];
    BARRIER();
    return result;
}

// Kernels that sum the columns of a matrix arrange their threads as LINES rows of LANES adjacent columns.
#define LANES 32
#define LINES (GROUP_SIZE / LANES)
#define LANE (THREAD % LANES)
#define LINE (THREAD / LANES)

// The sum of one value from each line, for this thread's lane. A kernel may call it only once for each array.
FUNCTION float sum_lines(float value, LOCAL float* shared) {
    shared[THREAD] = value;
    BARRIER();
    float sum = 0.0f;
    for (int line = 0; line < LINES; line++) sum += shared[line * LANES + LANE];
    return sum;
}
