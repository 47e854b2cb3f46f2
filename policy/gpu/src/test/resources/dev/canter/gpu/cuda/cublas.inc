// cuBLAS, as its documentation defines it: all matrices are column-major.

#define BLAS(needs, ...) \
    return serve(__func__, needs, CUBLAS_STATUS_INVALID_VALUE, CUBLAS_STATUS_EXECUTION_FAILED, [&] { __VA_ARGS__; })

struct cublasContext {
    CUstream stream = nullptr;
    void* workspace = nullptr;
    size_t workspace_bytes = 0;
    bool tf32 = false, has_run = false;
};

const char* cublasGetStatusName(cublasStatus_t status) {
    return status == CUBLAS_STATUS_EXECUTION_FAILED ? "CUBLAS_STATUS_EXECUTION_FAILED" : "CUBLAS_STATUS_INVALID_VALUE";
}

cublasStatus_t cublasGetProperty(libraryPropertyType type, int* value) {
    BLAS(NOTHING, *value = type == MAJOR_VERSION ? CUBLAS_VER_MAJOR : CUBLAS_VER_MINOR);
}

cublasStatus_t cublasCreate(cublasHandle_t* handle) { BLAS(CREATES, *handle = track(CUBLAS, new cublasContext)); }
cublasStatus_t cublasDestroy(cublasHandle_t handle) { BLAS(RELEASES, delete untrack(CUBLAS, handle)); }

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
    BLAS(CONTEXT, live(CUBLAS, handle)->stream = live(STREAM, stream); handle->workspace = nullptr);
}

cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* workspace, size_t bytes) {
    BLAS(CONTEXT, {
        require((size_t) workspace % 256 == 0, "the workspace must be aligned to 256 bytes");
        live(CUBLAS, handle)->workspace = workspace;
        handle->workspace_bytes = bytes;
    });
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
    BLAS(CONTEXT, live(CUBLAS, handle)->tf32 = mode == CUBLAS_TF32_TENSOR_OP_MATH);
}

static void require_matrix(const float* values, int rows, int columns, int leading) {
    require(rows > 0 && columns > 0 && leading >= rows, "a leading dimension must be at least the number of rows");
    require_range(DEVICE_MEMORY, values, ((size_t) (columns - 1) * leading + rows) * sizeof(float));
}

cublasStatus_t cublasSgemm(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k,
                           const float* alpha, const float* a, int lda, const float* b, int ldb, const float* beta,
                           float* c, int ldc) {
    BLAS(CONTEXT, {
        bool capturing = live(STREAM, live(CUBLAS, handle)->stream)->capturing;
        require(std::exchange(handle->has_run, true) || !capturing, "the first call must not be captured");
        submit(handle->stream, [=, scale = *alpha, keep = *beta, with = *handle] {
            bool plain_a = op_a == CUBLAS_OP_N, plain_b = op_b == CUBLAS_OP_N;
            require_range(DEVICE_MEMORY, with.workspace, with.workspace_bytes);
            require_matrix(a, plain_a ? m : k, plain_a ? k : m, lda);
            require_matrix(b, plain_b ? k : n, plain_b ? n : k, ldb);
            require_matrix(c, m, n, ldc);
            for (int j = 0; j < n; j++) {
                for (int i = 0; i < m; i++) {
                    double sum = 0;
                    for (int l = 0; l < k; l++) {
                        sum += (double) rounded(plain_a ? a[i + l * lda] : a[l + i * lda], with.tf32)
                               * rounded(plain_b ? b[l + j * ldb] : b[j + l * ldb], with.tf32);
                    }
                    c[i + j * ldc] = scale * sum + (keep == 0 ? 0 : keep * c[i + j * ldc]);
                }
            }
        });
    });
}
