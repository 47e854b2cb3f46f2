package dev.canter.policy.onnx;

import dev.canter.policy.agent.Scaling;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.LayerType;
import dev.canter.policy.layer.Shape;
import java.util.List;

/** A user's layer that can be exported. */
public record Gain(float factor) implements LayerSpec, Exportable {
    public static final class Type implements LayerType {
        @Override
        public String name() {
            return "gain";
        }

        @Override
        public Class<? extends LayerSpec> specType() {
            return Gain.class;
        }
    }

    @Override
    public Shape output(Shape input) {
        return input;
    }

    @Override
    public Layer create(LayerContext context) {
        return new Scaling(factor).create(context);
    }

    @Override
    public String export(OnnxGraph graph, String input, Shape shape) {
        return graph.node("Mul", input, graph.constant(List.of(), factor));
    }
}
