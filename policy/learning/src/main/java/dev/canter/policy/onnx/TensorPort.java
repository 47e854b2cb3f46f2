package dev.canter.policy.onnx;

import java.util.List;

/**
 * An input or output of an exported policy.
 *
 * @param shape the dimensions after the batch dimension
 * @param description stored in the file, for a reader who has no other documentation
 */
record TensorPort(String name, DataType type, List<Integer> shape, String description) {
    int width() {
        return shape.stream().reduce(1, Math::multiplyExact);
    }
}
