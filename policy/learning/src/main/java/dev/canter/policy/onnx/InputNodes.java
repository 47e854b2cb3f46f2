package dev.canter.policy.onnx;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.stats.InputNormalizer;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Adds the nodes that turn raw observations into an encoder's input: they convert, stack and normalise. */
final class InputNodes {

    private final OnnxGraph graph;
    private final ModelSignature signature;
    private final Checkpoint checkpoint;

    InputNodes(OnnxGraph graph, ModelSignature signature, Checkpoint checkpoint) {
        this.graph = graph;
        this.signature = signature;
        this.checkpoint = checkpoint;
    }

    String read(InputSpec input) {
        Shape shape = input.shape();
        if (input.readsPreviousAction()) return graph.columns(ModelSignature.STATE_IN, 0, shape.channels());
        String value = graph.join(
                input.groups().stream().map(group -> read(group, shape)).toList());
        return input.normalizer() == null ? value : normalize(input, input.normalizer(), value);
    }

    /**
     * One group as floats: a flat vector, or an image of the height and width of {@code shape} with its channels first.
     */
    private String read(String group, Shape shape) {
        TensorPort port = Objects.requireNonNull(signature.observations().get(group));
        String value = port.type() == DataType.UINT8
                ? graph.node("Mul", graph.cast(port.name(), DataType.FLOAT), graph.vector(InputSpec.BYTE_SCALE))
                : port.name();
        if (shape.positions() == 1) return graph.node("Flatten", value);
        String image = graph.reshape(value, shape.height(), shape.width(), port.width() / shape.positions());
        return graph.node("Transpose", Map.of("perm", List.of(0, 3, 1, 2)), image);
    }

    /** The arithmetic of {@link InputNormalizer#apply}. */
    private String normalize(InputSpec input, InputSpec.Normalizer spec, String value) {
        var normalizer = new InputNormalizer(input, spec);
        normalizer.load(checkpoint);
        int channels = input.shape().channels();
        List<Integer> perChannel = input.shape().positions() == 1 ? List.of(channels) : List.of(channels, 1, 1);
        String centered = graph.node("Sub", value, graph.constant(perChannel, normalizer.means()));
        String z = graph.node("Mul", centered, graph.constant(perChannel, normalizer.scales()));
        if (!spec.robust()) return clip(z, InputSpec.Normalizer.CLIP);
        if (normalizer.isConstant()) return graph.node("Add", z, graph.vector(1));

        String core = clip(z, InputNormalizer.CORE);
        String excess = clip(
                graph.node("Mul", graph.node("Sub", z, core), graph.constant(perChannel, normalizer.excessScales())),
                InputNormalizer.MAX_EXCESS);
        String knees = graph.node("Div", graph.node("Abs", excess), graph.vector(InputNormalizer.KNEE));
        String one = graph.vector(1);
        String growth = graph.node("Add", one, graph.node("Log", graph.node("Max", knees, one)));
        return graph.node("Add", core, graph.node("Mul", clip(excess, InputNormalizer.KNEE), growth));
    }

    private String clip(String value, float limit) {
        return graph.node("Clip", Map.of("min", -limit, "max", limit), value);
    }
}
