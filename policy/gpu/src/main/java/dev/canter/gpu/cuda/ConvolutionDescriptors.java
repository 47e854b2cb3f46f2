package dev.canter.gpu.cuda;

import dev.canter.gpu.runtime.ConvolutionShape;
import dev.canter.gpu.runtime.GpuException;

/** The four objects that describe one convolution to cuDNN. They live on the host, and a call does not keep them. */
final class ConvolutionDescriptors implements AutoCloseable {
    private final CudaLibrary cudnn;
    final long inputs;
    final long filters;
    final long outputs;
    final long convolution;

    ConvolutionDescriptors(CudaLibrary cudnn, ConvolutionShape shape, boolean tf32) {
        this.cudnn = cudnn;
        inputs = cudnn.get(CudnnApi.CREATE_TENSOR, CudaLibrary.RESULT);
        filters = cudnn.get(CudnnApi.CREATE_FILTER, CudaLibrary.RESULT);
        outputs = cudnn.get(CudnnApi.CREATE_TENSOR, CudaLibrary.RESULT);
        convolution = cudnn.get(CudnnApi.CREATE_CONVOLUTION, CudaLibrary.RESULT);
        try {
            describe(shape, tf32);
        } catch (GpuException e) {
            close();
            throw e;
        }
    }

    private void describe(ConvolutionShape shape, boolean tf32) {
        int layout = CudnnApi.CUDNN_TENSOR_NHWC;
        int type = CudnnApi.CUDNN_DATA_FLOAT;
        // The sizes are given as samples, channels, height and width, whatever the layout.
        int samples = shape.samples();
        cudnn.call(CudnnApi.SET_TENSOR, inputs, layout, type, samples, shape.channels(), shape.height(), shape.width());
        cudnn.call(
                CudnnApi.SET_TENSOR,
                outputs,
                layout,
                type,
                samples,
                shape.outputs(),
                shape.outputHeight(),
                shape.outputWidth());
        int groupChannels = shape.channels() / shape.groups();
        int window = shape.window();
        cudnn.call(CudnnApi.SET_FILTER, filters, type, layout, shape.outputs(), groupChannels, window, window);
        int padding = shape.padding();
        int stride = shape.stride();
        int mode = CudnnApi.CUDNN_CROSS_CORRELATION;
        cudnn.call(CudnnApi.SET_CONVOLUTION, convolution, padding, padding, stride, stride, 1, 1, mode, type);
        cudnn.call(CudnnApi.SET_GROUP_COUNT, convolution, shape.groups());
        // Unlike that of cuBLAS, cuDNN's default allows TF32.
        cudnn.call(CudnnApi.SET_MATH_TYPE, convolution, tf32 ? CudnnApi.CUDNN_DEFAULT_MATH : CudnnApi.CUDNN_FMA_MATH);
    }

    @Override
    public void close() {
        cudnn.release(CudnnApi.DESTROY_CONVOLUTION, convolution);
        cudnn.release(CudnnApi.DESTROY_TENSOR, outputs);
        cudnn.release(CudnnApi.DESTROY_FILTER, filters);
        cudnn.release(CudnnApi.DESTROY_TENSOR, inputs);
    }
}
