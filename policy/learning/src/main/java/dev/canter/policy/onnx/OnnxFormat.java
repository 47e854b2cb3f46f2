package dev.canter.policy.onnx;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.canter.common.BadInputException;
import dev.canter.policy.checkpoint.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * Encodes the protocol buffer messages of an ONNX file, without generated classes. A message is a map from field
 * numbers to values. The comment on each method names its message in {@code onnx.proto}, and the fields that it sets.
 */
final class OnnxFormat {
    /** The first version of the format in which weights need not be declared as inputs too. */
    private static final int IR_VERSION = 4;

    // Values of AttributeProto.AttributeType.
    private static final int FLOAT_ATTRIBUTE = 1;
    private static final int INT_ATTRIBUTE = 2;
    private static final int STRING_ATTRIBUTE = 3;
    private static final int INTS_ATTRIBUTE = 7;

    private OnnxFormat() {}

    /** ModelProto: ir_version, producer_name, doc_string, graph, opset_import, metadata_props. */
    static byte[] model(ByteString graph, String description, Map<String, String> metadata) {
        ByteString opset = message(Map.of(1, "", 2, OnnxGraph.OPSET));
        List<ByteString> entries = sorted(metadata, (key, value) -> message(Map.of(1, key, 2, value)));
        return fields(Map.of(1, IR_VERSION, 2, "Canter", 6, description, 7, graph, 8, opset, 14, entries))
                .toByteArray();
    }

    /** GraphProto: node, name, initializer, input, output. */
    static ByteString graph(List<ByteString> nodes, List<ByteString> constants, ModelSignature signature) {
        List<ByteString> inputs =
                signature.inputs().stream().map(OnnxFormat::port).toList();
        List<ByteString> outputs =
                signature.outputs().stream().map(OnnxFormat::port).toList();
        return message(Map.of(1, nodes, 2, "policy", 5, constants, 11, inputs, 12, outputs));
    }

    /** NodeProto: input, output, name, op_type, attribute. */
    static ByteString node(String operator, Map<String, ?> attributes, List<String> inputs, String output) {
        return message(
                Map.of(1, inputs, 2, output, 3, output, 4, operator, 5, sorted(attributes, OnnxFormat::attribute)));
    }

    /** TensorProto: dims, data_type, name, raw_data. */
    static ByteString tensor(String name, DataType type, Tensor tensor) {
        return message(Map.of(1, tensor.shape(), 2, type.code, 8, name, 9, ByteString.copyFrom(tensor.bytes())));
    }

    /** AttributeProto: name, one of f, i, s and ints, and type. */
    private static ByteString attribute(String name, Object value) {
        return switch (value) {
            case Float _ -> message(Map.of(1, name, 2, value, 20, FLOAT_ATTRIBUTE));
            case Integer _ -> message(Map.of(1, name, 3, value, 20, INT_ATTRIBUTE));
            case String _ -> message(Map.of(1, name, 4, value, 20, STRING_ATTRIBUTE));
            case List<?> list
            when list.stream().allMatch(Integer.class::isInstance) ->
                message(Map.of(1, name, 8, value, 20, INTS_ATTRIBUTE));
            default ->
                throw new BadInputException("the ONNX attribute " + name + " is a "
                        + value.getClass().getSimpleName() + "; give an Integer, a Float, a String or a List<Integer>");
        };
    }

    /** ValueInfoProto: name, type (a tensor whose first dimension is free), doc_string. */
    private static ByteString port(TensorPort port) {
        List<ByteString> dimensions = new ArrayList<>(List.of(message(Map.of(2, "batch"))));
        port.shape().forEach(size -> dimensions.add(message(Map.of(1, size))));
        ByteString tensorType = message(Map.of(1, port.type().code, 2, message(Map.of(1, dimensions))));
        return message(Map.of(1, port.name(), 2, message(Map.of(1, tensorType)), 3, port.description()));
    }

    /** Encodes entries in the order of their keys, so that one checkpoint always gives the same bytes. */
    private static List<ByteString> sorted(Map<String, ?> entries, BiFunction<String, Object, ByteString> encode) {
        return new TreeMap<>(entries)
                .entrySet().stream()
                        .map(entry -> encode.apply(entry.getKey(), entry.getValue()))
                        .toList();
    }

    private static ByteString message(Map<Integer, ?> values) {
        return fields(values).toByteString();
    }

    /** A list becomes a repeated field. The result writes its fields in the order of their numbers. */
    private static UnknownFieldSet fields(Map<Integer, ?> values) {
        UnknownFieldSet.Builder message = UnknownFieldSet.newBuilder();
        values.forEach((number, value) -> {
            UnknownFieldSet.Field.Builder field = UnknownFieldSet.Field.newBuilder();
            for (Object item : value instanceof List<?> list ? list : List.of(value)) {
                switch (item) {
                    case Integer integer -> field.addVarint(integer);
                    case Float real -> field.addFixed32(Float.floatToRawIntBits(real));
                    case String text -> field.addLengthDelimited(ByteString.copyFromUtf8(text));
                    default -> field.addLengthDelimited((ByteString) item);
                }
            }
            message.addField(number, field.build());
        });
        return message.build();
    }
}
