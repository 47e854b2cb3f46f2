package dev.canter.policy.onnx;

import dev.canter.env.space.ActionSpace;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * Builds the ONNX model of a checkpoint's actor, from raw observations to the actions that an environment takes. The
 * classes named {@code *Nodes} each add one stage of it to the graph.
 */
final class ActorModel {
    private static final String DESCRIPTION = "A reinforcement-learning policy. It takes raw observations and returns"
            + " the greedy action as the environment takes it: normalisation, masks, rescaling and bounds are inside."
            + " The batch size is free, and rows do not affect each other. Each input and output has a description.";

    private final NetworkSpec network;
    private final ModelSignature signature;
    private final OnnxGraph graph;
    private final InputNodes inputs;

    private ActorModel(NetworkSpec network, Checkpoint checkpoint) {
        this.network = network;
        signature = ModelSignature.of(network);
        graph = new OnnxGraph(checkpoint);
        inputs = new InputNodes(graph, signature, checkpoint);
    }

    static byte[] write(NetworkSpec network, Checkpoint checkpoint) {
        var model = new ActorModel(network, checkpoint);
        model.addActor();
        return model.graph.toModel(model.signature, DESCRIPTION, model.metadata());
    }

    private void addActor() {
        TowerSpec actor = network.actor();
        String joined = graph.join(actor.inputs().stream().map(this::encode).toList());
        String features = LayerNodes.add(graph, actor.body(), joined, actor.joined());
        List<String> state = new ArrayList<>();
        if (actor.memory() != null) {
            var memory = new MemoryNodes(graph, actor.memory(), network.state().offsetOf(actor), features);
            features = memory.output();
            state.addAll(memory.state());
        }
        String head = LayerNodes.add(graph, Objects.requireNonNull(actor.actionHead()), features, actor.features());
        state.addAll(0, new ActionNodes(graph, network).add(head, signature));
        if (signature.stateOut() != null) graph.output(signature.stateOut(), graph.join(state));
    }

    private String encode(InputSpec input) {
        return LayerNodes.add(graph, Sequential.of(input.frozen(), input.encoder()), inputs.read(input), input.shape());
    }

    /** Runtimes show the metadata but not the descriptions of inputs and outputs, so those are repeated here. */
    private Map<String, String> metadata() {
        Map<String, String> metadata = new HashMap<>();
        signature.inputs().forEach(port -> metadata.put("input." + port.name(), port.description()));
        signature.outputs().forEach(port -> metadata.put("output." + port.name(), port.description()));
        ActionSpace actions = network.environment().actions();
        if (actions.discreteWidth() > 0) {
            metadata.put("action_options", actions.choices().toString());
        }
        if (actions.continuousWidth() > 0) {
            metadata.put("action_low", boundsAsJson(actions, ActionSpace.Bounds::low));
            metadata.put("action_high", boundsAsJson(actions, ActionSpace.Bounds::high));
        }
        return metadata;
    }

    /** A JSON list of the lower or upper bounds. JSON has no infinity, so an infinite bound is null. */
    private static String boundsAsJson(ActionSpace actions, Function<ActionSpace.Bounds, Float> end) {
        return actions.bounds().stream()
                .map(end)
                .map(limit -> limit.isInfinite() ? "null" : limit.toString())
                .toList()
                .toString();
    }
}
