package dev.canter.gpu.network;

import dev.canter.gpu.layer.WeightLayout;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Workspace;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.stats.InputNormalizer;
import java.lang.foreign.MemorySegment;
import java.nio.FloatBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A policy's weights and input statistics on a device. They mirror those of a policy on the host, which reads and
 * writes checkpoints. Learning changes only the device's weights, so the host's are fetched before they are saved.
 */
public final class GpuWeights {
    private final Workspace workspace;
    private final NetworkPolicy host;
    private final WeightLayout layout;
    private final DeviceBuffer values;
    private final DeviceBuffer statistics;

    /** The inputs that are normalised, each listed once, with the word at which their statistics start. */
    private final Map<String, Integer> statisticsOffsets = new LinkedHashMap<>();

    private boolean hostIsStale;

    public GpuWeights(Workspace workspace, NetworkPolicy host) {
        this.workspace = workspace;
        this.host = host;
        layout = new WeightLayout(host.parameters());
        values = workspace.buffer(layout.words());
        statistics = workspace.buffer(0);
        for (InputSpec input : host.normalizedInputs()) {
            statisticsOffsets.put(
                    input.name(), statistics.append(3L * input.shape().channels() + 1));
        }
    }

    public NetworkPolicy host() {
        return host;
    }

    public WeightLayout layout() {
        return layout;
    }

    public DeviceBuffer values() {
        return values;
    }

    /** The buffer of statistics, and the word at which those of an input start. */
    List<Object> statisticsOf(String input) {
        return List.of(statistics, statisticsOffsets.getOrDefault(input, 0));
    }

    /** Sends the host's weights and statistics to the device. */
    public void upload() {
        workspace.write(WeightLayout.mirrored(host.parameters().values()), values, 0);
        hostIsStale = false;
        uploadStatistics();
    }

    public void uploadStatistics() {
        statisticsOffsets.forEach((input, offset) -> {
            InputNormalizer normalizer = host.normalizerOf(input);
            FloatBuffer words = FloatBuffer.allocate(3 * normalizer.means().length + 1)
                    .put(normalizer.means())
                    .put(normalizer.scales())
                    .put(normalizer.excessScales())
                    .put(normalizer.isConstant() ? 1 : 0);
            workspace.write(MemorySegment.ofArray(words.array()), statistics, offset);
        });
    }

    /** Call it after the device's weights have changed. */
    public void markChanged() {
        hostIsStale = true;
    }

    /** Brings the host's weights up to date. */
    public void download() {
        if (hostIsStale) {
            workspace.read(values, 0, WeightLayout.mirrored(host.parameters().values()));
        }
        hostIsStale = false;
    }
}
