package dev.canter.backends.nav.gltf;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** A value in a scene's JSON, with its path for error messages, such as "nodes[3]". Its getters check their results. */
record JsonValue(JsonNode json, String where) {
    static final JsonValue NONE = new JsonValue(JsonNodeFactory.instance.missingNode(), "");

    private static final int MAX_BYTES = 256 << 20;
    private static final int MAX_TOKENS = 5_000_000;
    private static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(MAX_BYTES)
                    .maxTokenCount(MAX_TOKENS)
                    .build())
            .build());

    static JsonValue parse(ByteRange text) {
        if (text.size() > MAX_BYTES) {
            throw new GltfException("its JSON has " + text.size() + " bytes, over " + MAX_BYTES);
        }
        try {
            return new JsonValue(MAPPER.readTree(text.read()), "");
        } catch (IOException e) {
            String reason = e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
            throw new GltfException("its JSON is cut short or damaged (" + reason + ")");
        }
    }

    boolean has(String field) {
        return json.hasNonNull(field);
    }

    /** A field's value, which may not {@linkplain #exists exist}. */
    JsonValue get(String field) {
        return new JsonValue(json.path(field), pathOf(field));
    }

    JsonValue extension(String name) {
        return get("extensions").get(name);
    }

    boolean exists() {
        return !json.isMissingNode();
    }

    List<JsonValue> list(String field) {
        return IntStream.range(0, json.path(field).size())
                .mapToObj(index -> item(field, index))
                .toList();
    }

    JsonValue item(String field, long index) {
        if (index >= json.path(field).size() || !json.path(field).isArray()) {
            throw new GltfException(pathOf(field) + "[" + index + "] is referred to, but does not exist");
        }
        return new JsonValue(json.path(field).path((int) index), pathOf(field) + "[" + index + "]");
    }

    /** This value as a size or an index. */
    long wholeNumber() {
        if (json.canConvertToExactIntegral() && json.asDouble() >= 0 && json.asDouble() < 1L << 40) {
            return json.asLong();
        }
        throw new GltfException(where + (exists() ? " must be a whole number, 0 or more" : " is missing"));
    }

    long wholeNumber(String field) {
        return get(field).wholeNumber();
    }

    long wholeNumber(String field, long fallback) {
        return has(field) ? wholeNumber(field) : fallback;
    }

    String text(String field) {
        return json.path(field).asText("");
    }

    /** An array with the same length as the fallback, which is returned if the field is absent. */
    double[] numbers(String field, double... fallback) {
        if (!has(field)) return fallback;
        JsonNode values = json.path(field);
        if (values.isArray()
                && values.size() == fallback.length
                && values.valueStream().allMatch(JsonNode::isNumber)) {
            return values.valueStream().mapToDouble(JsonNode::asDouble).toArray();
        }
        throw new GltfException(pathOf(field) + " must be " + fallback.length + " numbers");
    }

    private String pathOf(String field) {
        return where.isEmpty() ? field : where + "." + field;
    }
}
