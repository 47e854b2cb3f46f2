package dev.canter.gpu.cuda;

import dev.canter.gpu.runtime.Command.LibraryConvolution;
import dev.canter.gpu.runtime.Command.LibraryConvolution.Pass;
import dev.canter.gpu.runtime.ConvolutionShape;
import dev.canter.gpu.runtime.NativeFunction;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.stream.Stream;

/**
 * Convolves with cuDNN. Each pass has a fixed algorithm, the deterministic one that PyTorch takes when it must repeat
 * its results, and within which cuDNN's heuristics choose a kernel. Nothing is timed, so a resume computes the same
 * bits. A batch that needs too large a workspace is divided.
 */
final class CudnnHandle implements AutoCloseable {
    static final long WORKSPACE_BYTES = 256 << 20;

    /** A batch that would have to be divided into more pieces than this is left to Canter's kernels. */
    private static final int MAX_PIECES = 16;

    /** A pass in cuDNN's terms. All three take two operands and a result, in this order. */
    private record Algorithm(
            NativeFunction workspaceSize,
            NativeFunction run,
            int number,
            Operand first,
            Operand second,
            Operand result) {
        static Algorithm of(Pass pass) {
            return switch (pass) {
                case FORWARD ->
                    new Algorithm(
                            CudnnApi.FORWARD_WORKSPACE,
                            CudnnApi.FORWARD,
                            CudnnApi.CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM,
                            Operand.INPUTS,
                            Operand.FILTERS,
                            Operand.OUTPUTS);
                case INPUT_GRADIENT ->
                    new Algorithm(
                            CudnnApi.BACKWARD_DATA_WORKSPACE,
                            CudnnApi.BACKWARD_DATA,
                            CudnnApi.CUDNN_CONVOLUTION_BWD_DATA_ALGO_1,
                            Operand.FILTERS,
                            Operand.OUTPUTS,
                            Operand.INPUTS);
                case FILTER_GRADIENT ->
                    new Algorithm(
                            CudnnApi.BACKWARD_FILTER_WORKSPACE,
                            CudnnApi.BACKWARD_FILTER,
                            CudnnApi.CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1,
                            Operand.INPUTS,
                            Operand.OUTPUTS,
                            Operand.FILTERS);
            };
        }
    }

    private enum Operand {
        INPUTS,
        FILTERS,
        OUTPUTS;

        long descriptor(ConvolutionDescriptors descriptors) {
            return switch (this) {
                case INPUTS -> descriptors.inputs;
                case FILTERS -> descriptors.filters;
                case OUTPUTS -> descriptors.outputs;
            };
        }

        /** Where its values start for the samples from {@code first} on. */
        long address(LibraryConvolution command, int first) {
            ConvolutionShape shape = command.shape();
            long skipped = (long) first * Float.BYTES;
            return switch (this) {
                case INPUTS -> command.inputs().handle() + skipped * shape.height() * shape.width() * shape.channels();
                case FILTERS -> command.filters().handle();
                case OUTPUTS ->
                    command.outputs().handle() + skipped * shape.outputHeight() * shape.outputWidth() * shape.outputs();
            };
        }
    }

    private final CudaLibrary cudnn;
    private final boolean tf32;
    private final long handle;

    CudnnHandle(CudaLibrary cudnn, boolean tf32) {
        this.cudnn = cudnn;
        this.tf32 = tf32;
        handle = cudnn.get(CudnnApi.CREATE, CudaLibrary.RESULT);
    }

    void setStream(long stream) {
        cudnn.call(CudnnApi.SET_STREAM, handle, stream);
    }

    /**
     * Whether {@link #convolve} can run every pass of this shape, also with fewer samples. Those may need a larger
     * workspace, but any batch can be divided down to single samples.
     */
    boolean supports(ConvolutionShape shape) {
        ConvolutionShape piece = shape.withSamples(Math.ceilDiv(shape.samples(), MAX_PIECES));
        return Stream.of(Pass.values())
                .map(Algorithm::of)
                .allMatch(algorithm -> fits(algorithm, piece) && fits(algorithm, shape.withSamples(1)));
    }

    private boolean fits(Algorithm algorithm, ConvolutionShape shape) {
        try (Arena arena = Arena.ofConfined();
                var descriptors = new ConvolutionDescriptors(cudnn, shape, tf32)) {
            MemorySegment bytes = arena.allocate(ValueLayout.JAVA_LONG);
            long status = cudnn.library()
                    .call(
                            algorithm.workspaceSize,
                            handle,
                            algorithm.first.descriptor(descriptors),
                            algorithm.second.descriptor(descriptors),
                            descriptors.convolution,
                            algorithm.result.descriptor(descriptors),
                            algorithm.number,
                            bytes);
            // All statuses between these two say why something is not supported.
            if (status >= CudnnApi.CUDNN_STATUS_NOT_SUPPORTED && status < CudnnApi.CUDNN_STATUS_INTERNAL_ERROR) {
                return false;
            }
            cudnn.check(algorithm.workspaceSize.name(), status);
            return Long.compareUnsigned(bytes.get(ValueLayout.JAVA_LONG, 0), WORKSPACE_BYTES) <= 0;
        }
    }

    /** {@code workspace} is device memory of {@link #WORKSPACE_BYTES}. */
    void convolve(LibraryConvolution command, long workspace) {
        Algorithm algorithm = Algorithm.of(command.pass());
        int samples = command.shape().samples();
        int first = 0;
        while (first < samples) {
            int count = samples - first;
            // Pieces are powers of two, which keeps the start of the next one aligned.
            while (count > 1 && !fits(algorithm, command.shape().withSamples(count))) {
                count = Integer.highestOneBit(count - 1);
            }
            convolvePiece(command, algorithm, first, count, workspace);
            first += count;
        }
    }

    private void convolvePiece(LibraryConvolution command, Algorithm algorithm, int first, int count, long workspace) {
        boolean adds = algorithm.result == Operand.FILTERS && first > 0;
        try (Arena arena = Arena.ofConfined();
                var descriptors =
                        new ConvolutionDescriptors(cudnn, command.shape().withSamples(count), tf32)) {
            cudnn.call(
                    algorithm.run,
                    handle,
                    /* alpha */ arena.allocateFrom(ValueLayout.JAVA_FLOAT, 1f),
                    algorithm.first.descriptor(descriptors),
                    algorithm.first.address(command, first),
                    algorithm.second.descriptor(descriptors),
                    algorithm.second.address(command, first),
                    descriptors.convolution,
                    algorithm.number,
                    workspace,
                    WORKSPACE_BYTES,
                    /* beta */ arena.allocateFrom(ValueLayout.JAVA_FLOAT, adds ? 1f : 0f),
                    algorithm.result.descriptor(descriptors),
                    algorithm.result.address(command, first));
        }
    }

    @Override
    public void close() {
        cudnn.release(CudnnApi.DESTROY, handle);
    }
}
