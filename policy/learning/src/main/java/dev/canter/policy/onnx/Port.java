package dev.canter.policy.onnx;

import java.util.List;

/**
 * An input or output of an exported policy.
 *
 * @param shape what follows the batch dimension
 * @param meaning for someone who has nothing but the file
 */
record Port(String name, DataType type, List<Integer> shape, String meaning) {
    int width() {
        return shape.stream().reduce(1, Math::multiplyExact);
    }
}
