package dev.canter.policy.onnx;

import dev.canter.common.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The messages of an ONNX file. Each method says which one it writes; the numbers are that message's fields. */
final class OnnxFormat {
    /** The first version in which weights need not be inputs too. */
    private static final int IR_VERSION = 4;

    private static final int FLOAT_ATTRIBUTE = 1;
    private static final int INT_ATTRIBUTE = 2;
    private static final int STRING_ATTRIBUTE = 3;
    private static final int INTS_ATTRIBUTE = 7;

    private OnnxFormat() {}

    /** ModelProto. */
    static Message model(Message graph, int opset, String description, Map<String, String> metadata) {
        Message model = new Message()
                .integer(1, IR_VERSION)
                .text(2, "Canter")
                .text(6, description)
                .message(7, graph)
                .message(8, new Message().text(1, "").integer(2, opset));
        new TreeMap<>(metadata)
                .forEach((key, value) ->
                        model.message(14, new Message().text(1, key).text(2, value)));
        return model;
    }

    /** GraphProto. */
    static Message graph(List<Message> nodes, List<Message> constants, List<Port> inputs, List<Port> outputs) {
        Message graph = new Message();
        nodes.forEach(node -> graph.message(1, node));
        graph.text(2, "policy");
        constants.forEach(constant -> graph.message(5, constant));
        inputs.forEach(port -> graph.message(11, port(port)));
        outputs.forEach(port -> graph.message(12, port(port)));
        return graph;
    }

    /** NodeProto. */
    static Message node(String operator, Map<String, ?> attributes, List<String> inputs, String output) {
        Message node = new Message();
        inputs.forEach(input -> node.text(1, input));
        node.text(2, output).text(3, output).text(4, operator);
        new TreeMap<>(attributes).forEach((name, value) -> node.message(5, attribute(name, value)));
        return node;
    }

    /** TensorProto. */
    static Message tensor(String name, DataType type, List<Integer> shape, byte[] littleEndian) {
        Message tensor = new Message();
        shape.forEach(size -> tensor.integer(1, size));
        return tensor.integer(2, type.code).text(8, name).data(9, littleEndian);
    }

    /** AttributeProto. */
    private static Message attribute(String name, Object value) {
        Message attribute = new Message().text(1, name);
        return switch (value) {
            case Float number -> attribute.real(2, number).integer(20, FLOAT_ATTRIBUTE);
            case Integer number -> attribute.integer(3, number).integer(20, INT_ATTRIBUTE);
            case String text -> attribute.text(4, text).integer(20, STRING_ATTRIBUTE);
            case List<?> list
            when list.stream().allMatch(Integer.class::isInstance) -> {
                list.forEach(number -> attribute.integer(8, (Integer) number));
                yield attribute.integer(20, INTS_ATTRIBUTE);
            }
            default ->
                throw new BadInputException("the ONNX attribute " + name + " is a "
                        + value.getClass().getSimpleName() + "; give an Integer, a Float, a String or a List<Integer>");
        };
    }

    /** ValueInfoProto, around TypeProto, its Tensor and TensorShapeProto. */
    private static Message port(Port port) {
        Message shape = new Message().message(1, new Message().text(2, "batch"));
        port.shape().forEach(size -> shape.message(1, new Message().integer(1, size)));
        Message tensor = new Message().integer(1, port.type().code).message(2, shape);
        return new Message()
                .text(1, port.name())
                .message(2, new Message().message(1, tensor))
                .text(3, port.meaning());
    }
}
