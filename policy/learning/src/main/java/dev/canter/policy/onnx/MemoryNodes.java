package dev.canter.policy.onnx;

import dev.canter.policy.config.Memory;
import dev.canter.policy.spec.MemorySpec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Adds the nodes for one step of a stacked GRU or LSTM. They are elementary operators, because ONNX's own GRU and LSTM
 * order their gates differently from PyTorch, and runtimes for small devices often lack them.
 */
final class MemoryNodes {
    private final OnnxGraph graph;
    private final MemorySpec spec;
    private final int offset;
    private final List<String> hiddens = new ArrayList<>();
    private final List<String> cells = new ArrayList<>();

    /** Adds the step, for a memory whose state starts at column {@code offset}. */
    MemoryNodes(OnnxGraph graph, MemorySpec spec, int offset, String input) {
        this.graph = graph;
        this.spec = spec;
        this.offset = offset;
        for (int layer = 0; layer < spec.layers(); layer++) {
            String fromInput = product(layer == 0 ? input : output(), "ih", layer);
            String hidden = stateVector(layer);
            String fromHidden = product(hidden, "hh", layer);
            if (spec.cell() == Memory.GRU) {
                gru(fromInput, fromHidden, hidden);
            } else {
                lstm(graph.node("Add", fromInput, fromHidden), stateVector(spec.layers() + layer));
            }
        }
    }

    String output() {
        return hiddens.getLast();
    }

    /** The parts of the next state, in order. */
    List<String> state() {
        return Stream.concat(hiddens.stream(), cells.stream()).toList();
    }

    private void gru(String fromInput, String fromHidden, String hidden) {
        String sums = graph.node("Add", fromInput, fromHidden);
        String remembered = graph.node("Mul", gate(sums, 0), preActivation(fromHidden, 2));
        String candidate = graph.node("Tanh", graph.node("Add", preActivation(fromInput, 2), remembered));
        hiddens.add(
                graph.node("Add", candidate, graph.node("Mul", gate(sums, 1), graph.node("Sub", hidden, candidate))));
    }

    private void lstm(String sums, String cell) {
        String kept = graph.node("Mul", gate(sums, 1), cell);
        String added = graph.node("Mul", gate(sums, 0), graph.node("Tanh", preActivation(sums, 2)));
        cells.add(graph.node("Add", kept, added));
        hiddens.add(graph.node("Mul", gate(sums, 3), graph.node("Tanh", cells.getLast())));
    }

    private String product(String value, String side, int layer) {
        return graph.affine(value, spec.parameter("weight_" + side, layer), spec.parameter("bias_" + side, layer));
    }

    private String stateVector(int index) {
        return graph.columns(ModelSignature.STATE_IN, offset + index * spec.size(), spec.size());
    }

    private String gate(String sums, int index) {
        return graph.node("Sigmoid", preActivation(sums, index));
    }

    private String preActivation(String gates, int index) {
        return graph.columns(gates, index * spec.size(), spec.size());
    }
}
