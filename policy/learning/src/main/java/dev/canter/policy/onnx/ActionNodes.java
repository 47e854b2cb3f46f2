package dev.canter.policy.onnx;

import dev.canter.env.space.ActionSpace;
import dev.canter.policy.spec.NetworkSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Adds the nodes that turn the action head's outputs into the greedy action. */
final class ActionNodes {
    private final OnnxGraph graph;
    private final NetworkSpec network;
    private final ActionSpace space;
    private final boolean remembersAction;

    ActionNodes(OnnxGraph graph, NetworkSpec network) {
        this.graph = graph;
        this.network = network;
        space = network.environment().actions();
        remembersAction = network.state().previousAction() > 0;
    }

    /**
     * Adds the model's action outputs, and returns the values that encode the action in the next state, if it has them.
     */
    List<String> add(String head, ModelSignature signature) {
        List<String> state = new ArrayList<>();
        if (signature.discrete() != null) {
            List<String> choices = choices(head, signature.mask());
            graph.output(
                    signature.discrete(),
                    choices.size() == 1 ? graph.reshape(choices.getFirst()) : graph.join(choices));
            for (int i = 0; i < choices.size() && remembersAction; i++) {
                state.add(oneHot(choices.get(i), space.choices().get(i)));
            }
        }
        if (signature.continuous() != null) {
            String means = graph.columns(head, space.options(), space.continuousWidth());
            if (network.gaussian().tanhMean()) means = graph.node("Tanh", means);
            graph.output(signature.continuous(), rescaleAndClamp(means));
            if (remembersAction) state.add(means);
        }
        return state;
    }

    /** For each decision, the likeliest legal option: int64 {@code [batch, 1]}. */
    private List<String> choices(String head, @Nullable TensorPort mask) {
        String logits = graph.columns(head, 0, space.options());
        if (mask != null) logits = graph.node("Where", mask.name(), logits, graph.vector(Float.NEGATIVE_INFINITY));
        List<String> choices = new ArrayList<>();
        int first = 0;
        for (int options : space.choices()) {
            choices.add(graph.node("ArgMax", Map.of("axis", 1), graph.columns(logits, first, options)));
            first += options;
        }
        return choices;
    }

    private String oneHot(String choice, int options) {
        return graph.cast(
                graph.node(
                        "Equal",
                        choice,
                        graph.integers(LongStream.range(0, options).toArray())),
                DataType.FLOAT);
    }

    private String rescaleAndClamp(String means) {
        int width = space.continuousWidth();
        float[] lows = new float[width];
        float[] highs = new float[width];
        float[] scales = new float[width];
        float[] centers = new float[width];
        for (int i = 0; i < width; i++) {
            ActionSpace.Bounds bounds = space.bounds().get(i);
            lows[i] = bounds.low();
            highs[i] = bounds.high();
            scales[i] = network.gaussian().scale(bounds);
            centers[i] = network.gaussian().center(bounds);
        }
        String value = graph.node("Add", graph.node("Mul", means, graph.vector(scales)), graph.vector(centers));
        return graph.node("Min", graph.node("Max", value, graph.vector(lows)), graph.vector(highs));
    }
}
