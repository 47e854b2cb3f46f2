package dev.canter.gpu.runtime;

/**
 * The sizes of a convolution with a square window over a batch of images. A dense layer is the convolution of one pixel
 * with a window of one pixel.
 */
public record ConvolutionShape(
        int samples,
        int height,
        int width,
        int channels,
        int outputs,
        int window,
        int stride,
        int padding,
        int groups) {
    public static ConvolutionShape dense(int samples, int inputs, int outputs) {
        return new ConvolutionShape(samples, 1, 1, inputs, outputs, 1, 1, 0, 1);
    }

    public ConvolutionShape withSamples(int count) {
        return new ConvolutionShape(count, height, width, channels, outputs, window, stride, padding, groups);
    }

    public int outputHeight() {
        return (height + 2 * padding - window) / stride + 1;
    }

    public int outputWidth() {
        return (width + 2 * padding - window) / stride + 1;
    }

    /** The pixels of all output images. */
    public int outputPixels() {
        return samples * outputHeight() * outputWidth();
    }

    /** Whether each output pixel is a plain product of one input pixel and the weights. */
    public boolean isMatrixProduct() {
        return window == 1 && stride == 1 && padding == 0 && groups == 1;
    }

    /** The input values that one output value is computed from. */
    public int patchSize() {
        return window * window * channels / groups;
    }
}
