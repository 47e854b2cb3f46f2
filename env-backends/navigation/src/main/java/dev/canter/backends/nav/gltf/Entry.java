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

/** An object in a scene's JSON, whose fields are checked as they are read. {@code where} is as "nodes[3]". */
record Entry(JsonNode json, String where) {
    static final Entry NONE = new Entry(JsonNodeFactory.instance.missingNode(), "");

    private static final int MAX_BYTES = 256 << 20;
    private static final int MAX_TOKENS = 5_000_000;
    private static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(MAX_BYTES)
                    .maxTokenCount(MAX_TOKENS)
                    .build())
            .build());

    static Entry parse(Bytes text) {
        if (text.size() > MAX_BYTES) throw new Flaw("its JSON has " + text.size() + " bytes, over " + MAX_BYTES);
        try {
            return new Entry(MAPPER.readTree(text.read()), "");
        } catch (IOException e) {
            String why = e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
            throw new Flaw("its JSON is cut short or damaged (" + why + ")");
        }
    }

    boolean has(String field) {
        return json.hasNonNull(field);
    }

    /** A field that is an object, or an empty one if it is absent. */
    Entry get(String field) {
        return new Entry(json.path(field), name(field));
    }

    Entry extension(String name) {
        return get("extensions").get(name);
    }

    boolean exists() {
        return !json.isMissingNode();
    }

    List<Entry> list(String field) {
        return IntStream.range(0, json.path(field).size())
                .mapToObj(index -> item(field, index))
                .toList();
    }

    Entry item(String field, long index) {
        if (index >= json.path(field).size() || !json.path(field).isArray()) {
            throw new Flaw(name(field) + "[" + index + "] is referred to, but does not exist");
        }
        return new Entry(json.path(field).path((int) index), name(field) + "[" + index + "]");
    }

    /** This value, which must be a size or an index. */
    long whole() {
        if (json.canConvertToExactIntegral() && json.asDouble() >= 0 && json.asDouble() < 1L << 40) {
            return json.asLong();
        }
        throw new Flaw(where + (exists() ? " must be a whole number, 0 or more" : " is missing"));
    }

    long whole(String field) {
        return get(field).whole();
    }

    long whole(String field, long fallback) {
        return has(field) ? whole(field) : fallback;
    }

    String text(String field) {
        return json.path(field).asText("");
    }

    /** As many numbers as the fallback has. */
    double[] numbers(String field, double... fallback) {
        if (!has(field)) return fallback;
        JsonNode values = json.path(field);
        if (values.isArray()
                && values.size() == fallback.length
                && values.valueStream().allMatch(JsonNode::isNumber)) {
            return values.valueStream().mapToDouble(JsonNode::asDouble).toArray();
        }
        throw new Flaw(name(field) + " must be " + fallback.length + " numbers");
    }

    private String name(String field) {
        return where.isEmpty() ? field : where + "." + field;
    }
}
