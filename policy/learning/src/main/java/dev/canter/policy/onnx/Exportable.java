package dev.canter.policy.onnx;

import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Shape;

/** Lets a {@link LayerSpec} of your own be exported. */
@FunctionalInterface
public interface Exportable {
    /**
     * Adds the layer's nodes to a graph. Input and output are float32: {@code [batch, channels]} where their shape has
     * one position, and otherwise {@code [batch, channels, height, width]}.
     *
     * @param input the name of the value that the layer reads
     * @param shape one sample of that value
     * @return the name of the layer's output
     */
    String export(OnnxGraph graph, String input, Shape shape);
}
