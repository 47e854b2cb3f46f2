package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.checkpoint.Tensor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A tiny run, and readers of what runs leave behind. */
final class TestRuns {
    static final int STEPS_PER_UPDATE = 32;

    /** The arguments of a run whose updates take a moment, even in a cold JVM. */
    static final List<String> TINY =
            List.of("cartpole", "num_environments=4", "rl.ppo.num_steps=8", "rl.ppo.ppo_epoch=1", "policy.hidden=[8]");

    private static final ObjectMapper JSON = new ObjectMapper();

    private TestRuns() {}

    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new AssertionError("not JSON: " + json, e);
        }
    }

    static List<JsonNode> metrics(Path run) throws IOException {
        return Files.readAllLines(run.resolve("metrics.jsonl")).stream()
                .map(TestRuns::parse)
                .toList();
    }

    /** The metrics without those that measure time. */
    static List<JsonNode> curves(Path run) throws IOException {
        List<JsonNode> lines = metrics(run);
        lines.forEach(line -> line.properties().removeIf(tag -> tag.getKey().matches("(perf|env)/.*")));
        return lines;
    }

    static Path latest(Path run) {
        return run.resolve("checkpoints/latest.safetensors");
    }

    /** Checks that the latest checkpoint has lost none of the updates in the metrics, and returns their number. */
    static long assertSavedAtItsLastUpdate(Path run) throws IOException {
        long saved = Long.parseLong(CheckpointFile.read(latest(run)).text("update"));
        assertThat(metrics(run).getLast().get("update").asLong()).isEqualTo(saved);
        return saved;
    }

    static Map<String, Tensor> policy(Path run) {
        var tensors = new TreeMap<>(CheckpointFile.read(latest(run)).tensors());
        tensors.keySet().removeIf(name -> !name.startsWith("policy."));
        assertThat(tensors).isNotEmpty();
        return tensors;
    }

    /** The bytes of every file under a folder. */
    static Map<Path, ByteBuffer> contents(Path folder) throws IOException {
        var contents = new TreeMap<Path, ByteBuffer>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(file, ByteBuffer.wrap(Files.readAllBytes(file)));
            }
        }
        return contents;
    }
}
