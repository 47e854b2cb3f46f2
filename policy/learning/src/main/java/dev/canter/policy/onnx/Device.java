package dev.canter.policy.onnx;

/** Where ONNX Runtime computes. */
public enum Device {
    CPU,
    /** The first visible NVIDIA GPU. It needs ONNX Runtime's GPU build, CUDA and cuDNN. */
    CUDA
}
