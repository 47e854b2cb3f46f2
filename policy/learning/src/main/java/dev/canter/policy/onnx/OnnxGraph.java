package dev.canter.policy.onnx;

import com.google.protobuf.ByteString;
import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.Activation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An ONNX graph under construction, to which an {@link Exportable} layer adds its nodes. Values are referred to by
 * name, and operators are those of operator set 9.
 */
public final class OnnxGraph {
    /** The oldest operator set that has {@code Where}, which applies action masks. */
    static final int OPSET = 9;

    private final Checkpoint checkpoint;
    private final List<ByteString> nodes = new ArrayList<>();
    private final Map<String, ByteString> constants = new LinkedHashMap<>();

    OnnxGraph(Checkpoint checkpoint) {
        this.checkpoint = checkpoint;
    }

    /** Adds a node, and returns the name of its output. */
    public String node(String operator, String... inputs) {
        return node(operator, Map.of(), inputs);
    }

    /**
     * Adds a node, and returns the name of its output.
     *
     * @param attributes each an Integer, a Float, a String or a list of Integers
     */
    public String node(String operator, Map<String, ?> attributes, String... inputs) {
        // The dot keeps this apart from the inputs, because names of observation groups cannot contain one.
        String output = operator + "." + nodes.size();
        nodes.add(OnnxFormat.node(operator, attributes, List.of(inputs), output));
        return output;
    }

    /** The trained values of a parameter, under the name and in the shape that its layer declares. */
    public String parameter(String name) {
        String key = Policy.PREFIX + name;
        return constant(key, DataType.FLOAT, checkpoint.tensor(key));
    }

    /** A float32 constant, row-major. An empty shape makes a scalar. */
    public String constant(List<Integer> shape, float... values) {
        return constant("constant." + constants.size(), DataType.FLOAT, Tensor.of(shape, values));
    }

    /** An int64 vector, as operators take shapes and indices. */
    public String integers(long... values) {
        return constant("constant." + constants.size(), DataType.INT64, Tensor.ofLongs(values));
    }

    private String constant(String name, DataType type, Tensor tensor) {
        constants.computeIfAbsent(name, _ -> OnnxFormat.tensor(name, type, tensor));
        return name;
    }

    String vector(float... values) {
        return constant(List.of(values.length), values);
    }

    String cast(String value, DataType type) {
        return node("Cast", Map.of("to", type.code), value);
    }

    /** Keeps the batch dimension, and gives each sample this shape. */
    String reshape(String value, int... shape) {
        long[] sizes = new long[shape.length + 1];
        for (int i = 0; i < shape.length; i++) sizes[i + 1] = shape[i];
        return node("Reshape", value, integers(sizes));
    }

    String columns(String value, int first, int count) {
        return node(
                "Slice", Map.of("axes", List.of(1), "starts", List.of(first), "ends", List.of(first + count)), value);
    }

    /** Concatenates values along their columns, or their channels. */
    String join(List<String> values) {
        if (values.size() == 1) return values.getFirst();
        return node("Concat", Map.of("axis", 1), values.toArray(String[]::new));
    }

    /** {@code input * transpose(weight) + bias}, for two parameters given by name. */
    String affine(String input, String weight, String bias) {
        return node("Gemm", Map.of("transB", 1), input, parameter(weight), parameter(bias));
    }

    String activate(Activation activation, String value) {
        return switch (activation) {
            case NONE -> value;
            case TANH -> node("Tanh", value);
            case RELU -> node("Relu", value);
            case ELU -> node("Elu", value);
            case SIGMOID -> node("Sigmoid", value);
        };
    }

    /** Makes a value an output of the model. */
    void output(TensorPort port, String value) {
        nodes.add(OnnxFormat.node("Identity", Map.of(), List.of(value), port.name()));
    }

    byte[] toModel(ModelSignature signature, String description, Map<String, String> metadata) {
        ByteString graph = OnnxFormat.graph(nodes, List.copyOf(constants.values()), signature);
        return OnnxFormat.model(graph, description, metadata);
    }
}
