// cuDNN's convolutions, as its documentation defines them, for floats in the NHWC layout.

#define DNN(needs, ...) \
    return serve(__func__, needs, CUDNN_STATUS_BAD_PARAM, CUDNN_STATUS_EXECUTION_FAILED, [&] { __VA_ARGS__; })

struct cudnnContext {
    CUstream stream = nullptr;
    bool has_run = false;
};

// For a filter, n counts its outputs.
struct Sizes {
    int n, c, h, w;
    size_t count() const { return (size_t) n * c * h * w; }
    size_t at(int sample, int row, int column) const { return (((size_t) sample * h + row) * w + column) * c; }
};

struct cudnnTensorStruct : Sizes {};
struct cudnnFilterStruct : Sizes {};

struct cudnnConvolutionStruct {
    int pad_h, pad_w, stride_h, stride_w, groups = 1;
    bool tf32 = true;
};

const char* cudnnGetErrorString(cudnnStatus_t status) {
    return status == CUDNN_STATUS_EXECUTION_FAILED ? "CUDNN_STATUS_EXECUTION_FAILED" : "CUDNN_STATUS_BAD_PARAM";
}

size_t cudnnGetVersion() { return CUDNN_VERSION; }
size_t cudnnGetCudartVersion() { return CUDA_VERSION; }
cudnnStatus_t cudnnCreate(cudnnHandle_t* handle) { DNN(CREATES, *handle = track(CUDNN, new cudnnContext)); }
cudnnStatus_t cudnnDestroy(cudnnHandle_t handle) { DNN(RELEASES, delete untrack(CUDNN, handle)); }

cudnnStatus_t cudnnSetStream(cudnnHandle_t handle, cudaStream_t stream) {
    DNN(CREATES, live(CUDNN, handle)->stream = live(STREAM, stream));
}

#define DESCRIPTOR_TYPE(Name)                                                         \
    cudnnStatus_t cudnnCreate##Name##Descriptor(cudnn##Name##Descriptor_t* created) { \
        DNN(NOTHING, *created = track(DESCRIPTOR, new cudnn##Name##Struct()));        \
    }                                                                                 \
    cudnnStatus_t cudnnDestroy##Name##Descriptor(cudnn##Name##Descriptor_t created) { \
        DNN(NOTHING, delete untrack(DESCRIPTOR, created));                            \
    }
DESCRIPTOR_TYPE(Tensor)
DESCRIPTOR_TYPE(Filter)
DESCRIPTOR_TYPE(Convolution)

static void set_sizes(Sizes* to, cudnnTensorFormat_t format, cudnnDataType_t type, Sizes sizes) {
    require(format == CUDNN_TENSOR_NHWC && type == CUDNN_DATA_FLOAT, "the values must be floats in the NHWC layout");
    require(sizes.n > 0 && sizes.c > 0 && sizes.h > 0 && sizes.w > 0, "the sizes must be positive");
    *live(DESCRIPTOR, to) = sizes;
}

cudnnStatus_t cudnnSetTensor4dDescriptor(cudnnTensorDescriptor_t tensor, cudnnTensorFormat_t format,
                                         cudnnDataType_t type, int n, int c, int h, int w) {
    DNN(NOTHING, set_sizes(tensor, format, type, {n, c, h, w}));
}

cudnnStatus_t cudnnSetFilter4dDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t type,
                                         cudnnTensorFormat_t format, int k, int c, int h, int w) {
    DNN(NOTHING, set_sizes(filter, format, type, {k, c, h, w}));
}

cudnnStatus_t cudnnSetConvolution2dDescriptor(cudnnConvolutionDescriptor_t convolution, int pad_h, int pad_w, int u,
                                              int v, int dilation_h, int dilation_w, cudnnConvolutionMode_t mode,
                                              cudnnDataType_t type) {
    DNN(NOTHING, {
        require(mode == CUDNN_CROSS_CORRELATION && type == CUDNN_DATA_FLOAT && dilation_h == 1 && dilation_w == 1,
                "it must be a plain cross-correlation of floats");
        *live(DESCRIPTOR, convolution) = {pad_h, pad_w, u, v};
    });
}

cudnnStatus_t cudnnSetConvolutionGroupCount(cudnnConvolutionDescriptor_t convolution, int groups) {
    DNN(NOTHING, live(DESCRIPTOR, convolution)->groups = groups);
}

cudnnStatus_t cudnnSetConvolutionMathType(cudnnConvolutionDescriptor_t convolution, cudnnMathType_t math) {
    DNN(NOTHING, live(DESCRIPTOR, convolution)->tf32 = math != CUDNN_FMA_MATH);
}

enum Operand { X, W, Y };

struct Indices {
    size_t of[3];
};

struct Problem {
    Sizes sizes[3];
    cudnnConvolutionStruct convolution;

    Problem(cudnnTensorDescriptor_t x, cudnnFilterDescriptor_t w, cudnnTensorDescriptor_t y,
            cudnnConvolutionDescriptor_t c, bool deterministic)
        : sizes{*live(DESCRIPTOR, x), *live(DESCRIPTOR, w), *live(DESCRIPTOR, y)}, convolution(*live(DESCRIPTOR, c)) {
        require(deterministic, "the algorithm must be deterministic, and documented for the NHWC layout");
        require(x->n == y->n && x->c == w->c * c->groups && y->c == w->n && w->n % c->groups == 0
                    && y->h == 1 + (x->h + 2 * c->pad_h - w->h) / c->stride_h
                    && y->w == 1 + (x->w + 2 * c->pad_w - w->w) / c->stride_w,
                "the sizes must agree");
    }

    size_t workspace_bytes() const { return sizes[X].n * workspace_per_sample; }

    // Calls term with the indices into x, w and y of every product of the forward pass.
    template <class Term> void for_each_term(Term term) const {
        const Sizes &x = sizes[X], &w = sizes[W], &y = sizes[Y];
        for (size_t out = 0; out < y.count(); out++) {
            int k = out % y.c, q = out / y.c % y.w, p = out / y.c / y.w % y.h, n = out / y.c / y.w / y.h;
            int first_channel = k / (w.n / convolution.groups) * w.c;
            for (int tap = 0; tap < w.h * w.w; tap++) {
                int row = p * convolution.stride_h - convolution.pad_h + tap / w.w;
                int column = q * convolution.stride_w - convolution.pad_w + tap % w.w;
                if (row < 0 || row >= x.h || column < 0 || column >= x.w) continue;
                size_t in = x.at(n, row, column) + first_channel, weight = w.at(k, tap / w.w, tap % w.w);
                for (int c = 0; c < w.c; c++) term(Indices{in + c, weight + c, out});
            }
        }
    }
};

// Groups of 3 stand for the shapes that a real cuDNN does not support.
static cudnnStatus_t unless_unsupported(cudnnConvolutionDescriptor_t convolution, cudnnStatus_t status) {
    return status == CUDNN_STATUS_SUCCESS && convolution->groups == 3 ? CUDNN_STATUS_NOT_SUPPORTED_SHAPE : status;
}

#define WORKSPACE_SIZE(deterministic)                                                                             \
    return unless_unsupported(c, serve(__func__, CONTEXT, CUDNN_STATUS_BAD_PARAM, CUDNN_STATUS_EXECUTION_FAILED, [&] { \
        live(CUDNN, handle);                                                                                      \
        *bytes = Problem(x, w, y, c, deterministic).workspace_bytes();                                            \
    }))

// In every pass, one operand gets the sums of the products of the other two.
template <Operand RESULT>
static void convolve(cudnnHandle_t handle, Problem problem, const void* alpha, const void* beta, const void* x,
                     const void* w, const void* y, void* workspace, size_t workspace_bytes) {
    bool capturing = live(STREAM, live(CUDNN, handle)->stream)->capturing;
    require(std::exchange(handle->has_run, true) || !capturing, "the first call must not be captured");
    require(problem.convolution.groups != 3, "the shape must be supported");
    require(workspace_bytes >= problem.workspace_bytes(), "the workspace must be large enough");
    submit(handle->stream, [=, scale = *(const float*) alpha, keep = *(const float*) beta] {
        float* values[] = {(float*) x, (float*) w, (float*) y};
        for (int i : {X, W, Y}) require_range(DEVICE_MEMORY, values[i], problem.sizes[i].count() * sizeof(float));
        require_range(DEVICE_MEMORY, workspace, workspace_bytes);
        std::vector<double> sums(problem.sizes[RESULT].count());
        const int a = (RESULT + 1) % 3, b = (RESULT + 2) % 3;
        bool tf32 = problem.convolution.tf32;
        auto term = [&](Indices at) {
            sums[at.of[RESULT]] += (double) rounded(values[a][at.of[a]], tf32) * rounded(values[b][at.of[b]], tf32);
        };
        problem.for_each_term(term);
        float* result = values[RESULT];
        for (size_t i = 0; i < sums.size(); i++) result[i] = scale * sums[i] + (keep == 0 ? 0 : keep * result[i]);
    });
}

cudnnStatus_t cudnnGetConvolutionForwardWorkspaceSize(
    cudnnHandle_t handle, cudnnTensorDescriptor_t x, cudnnFilterDescriptor_t w, cudnnConvolutionDescriptor_t c,
    cudnnTensorDescriptor_t y, cudnnConvolutionFwdAlgo_t algorithm, size_t* bytes) {
    WORKSPACE_SIZE(algorithm <= CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM);
}

cudnnStatus_t cudnnGetConvolutionBackwardDataWorkspaceSize(
    cudnnHandle_t handle, cudnnFilterDescriptor_t w, cudnnTensorDescriptor_t y, cudnnConvolutionDescriptor_t c,
    cudnnTensorDescriptor_t x, cudnnConvolutionBwdDataAlgo_t algorithm, size_t* bytes) {
    WORKSPACE_SIZE(algorithm == CUDNN_CONVOLUTION_BWD_DATA_ALGO_1);
}

cudnnStatus_t cudnnGetConvolutionBackwardFilterWorkspaceSize(
    cudnnHandle_t handle, cudnnTensorDescriptor_t x, cudnnTensorDescriptor_t y, cudnnConvolutionDescriptor_t c,
    cudnnFilterDescriptor_t w, cudnnConvolutionBwdFilterAlgo_t algorithm, size_t* bytes) {
    WORKSPACE_SIZE(algorithm == CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1);
}

cudnnStatus_t cudnnConvolutionForward(
    cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t x_sizes, const void* x,
    cudnnFilterDescriptor_t w_sizes, const void* w, cudnnConvolutionDescriptor_t c, cudnnConvolutionFwdAlgo_t algorithm,
    void* workspace, size_t bytes, const void* beta, cudnnTensorDescriptor_t y_sizes, void* y) {
    bool deterministic = algorithm <= CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM;
    DNN(CONTEXT, convolve<Y>(handle, {x_sizes, w_sizes, y_sizes, c, deterministic}, alpha, beta, x, w, y, workspace, bytes));
}

cudnnStatus_t cudnnConvolutionBackwardData(
    cudnnHandle_t handle, const void* alpha, cudnnFilterDescriptor_t w_sizes, const void* w,
    cudnnTensorDescriptor_t y_sizes, const void* y, cudnnConvolutionDescriptor_t c,
    cudnnConvolutionBwdDataAlgo_t algorithm, void* workspace, size_t bytes, const void* beta,
    cudnnTensorDescriptor_t x_sizes, void* x) {
    bool deterministic = algorithm == CUDNN_CONVOLUTION_BWD_DATA_ALGO_1;
    DNN(CONTEXT, convolve<X>(handle, {x_sizes, w_sizes, y_sizes, c, deterministic}, alpha, beta, x, w, y, workspace, bytes));
}

cudnnStatus_t cudnnConvolutionBackwardFilter(
    cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t x_sizes, const void* x,
    cudnnTensorDescriptor_t y_sizes, const void* y, cudnnConvolutionDescriptor_t c,
    cudnnConvolutionBwdFilterAlgo_t algorithm, void* workspace, size_t bytes, const void* beta,
    cudnnFilterDescriptor_t w_sizes, void* w) {
    bool deterministic = algorithm == CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1;
    DNN(CONTEXT, convolve<W>(handle, {x_sizes, w_sizes, y_sizes, c, deterministic}, alpha, beta, x, w, y, workspace, bytes));
}
