package dev.canter.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** Numbers that other libraries computed, from the test resources. */
public record Reference(JsonNode node) {
    public static Reference read(String file, String name) {
        try (InputStream in = Reference.class.getResourceAsStream("/reference/" + file + ".json")) {
            return new Reference(new ObjectMapper().readTree(in)).get(name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Reference get(String name) {
        return new Reference(node.required(name));
    }

    public List<String> names() {
        return node.propertyStream().map(Map.Entry::getKey).toList();
    }

    public List<Integer> shape() {
        return node.required("shape").valueStream().map(JsonNode::asInt).toList();
    }

    public float[] floats() {
        JsonNode data = node.required("data");
        float[] values = new float[data.size()];
        for (int i = 0; i < values.length; i++) values[i] = data.get(i).floatValue();
        return values;
    }
}
