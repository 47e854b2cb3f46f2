package dev.canter.gpu.network;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.ObservationSpace;
import dev.canter.gpu.layer.GpuContext;
import dev.canter.gpu.layer.GpuLayers;
import dev.canter.gpu.runtime.Command.MatrixView;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.policy.layer.Embedding;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.spec.GaussianSpec;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A {@link NetworkSpec} on a device, for acting or for learning. It declares buffers, and lists commands. */
public final class GpuNetwork {
    /** The heads that PPO reads. */
    public static final Set<String> BOTH_HEADS = Set.of(TowerSpec.ACTION, TowerSpec.VALUE);

    private final List<GpuTower> towers = new ArrayList<>();
    private final List<Object> distribution;

    public GpuNetwork(GpuWeights weights, Records records, GpuContext context) {
        NetworkSpec network = weights.host().spec();
        // Towers that read the same input share its buffer.
        Map<String, GpuInput> inputs = new HashMap<>();
        int cacheOffset = 0;
        for (TowerSpec tower : network.towers()) {
            List<GpuEncoder> encoders = new ArrayList<>();
            for (InputSpec spec : tower.inputs()) {
                boolean readsCache = context.learns() && spec.cachedFeatures() > 0;
                GpuInput input = readsCache
                        ? GpuInput.ofCache(spec, cacheOffset, records, weights, context)
                        : inputs.computeIfAbsent(spec.name(), _ -> GpuInput.of(spec, records, weights, context));
                encoders.add(new GpuEncoder(spec, cacheOffset, input, readsCache, context));
                cacheOffset += spec.cachedFeatures();
            }
            towers.add(new GpuTower(tower, encoders, network.state().offsetOf(tower), records, context));
        }
        distribution = distributionArguments(network, records.layout(), context);
    }

    /** Names each layer that has no form on a device. */
    public static List<String> unsupportedLayers(NetworkSpec network) {
        List<LayerSpec> leaves = new ArrayList<>();
        for (TowerSpec tower : network.towers()) {
            for (InputSpec input : tower.inputs()) {
                // The host checks the ids of such an embedding. Those of any other could not be checked.
                long checked = EmbeddedIds.embeddingOf(input, network).stream().count();
                leaves.addAll(GpuLayers.leaves(Sequential.of(input.frozen(), input.encoder()))
                        .skip(checked)
                        .toList());
            }
            Stream.of(tower.body(), tower.actionHead(), tower.valueHead())
                    .filter(Objects::nonNull)
                    .flatMap(GpuLayers::leaves)
                    .forEach(leaves::add);
        }
        return leaves.stream()
                .filter(leaf -> leaf instanceof Embedding || !GpuLayers.isSupported(leaf))
                .map(leaf -> leaf instanceof Embedding embedding
                        ? "the embedding " + embedding.name() + ", whose ids are not an observation of int32 or float32"
                        : "the layer " + leaf.getClass().getName())
                .distinct()
                .toList();
    }

    private List<Object> distributionArguments(NetworkSpec network, RecordLayout layout, GpuContext context) {
        ActionSpace actions = network.environment().actions();
        GaussianSpec gaussian = network.gaussian();
        int[] choices = actions.choices().stream().mapToInt(Integer::intValue).toArray();
        int spreadsAt = network.hasFreeSpreads()
                ? context.layout().of(gaussian.parameter()).offset()
                : -1;
        return List.of(
                List.of(head(TowerSpec.ACTION), gaussian.headWidth(actions)),
                List.of(context.workspace().constant(choices), choices.length, actions.options()),
                List.of(layout.offsetOf(ObservationSpace.ACTION_MASK), actions.continuousWidth()),
                List.of(context.weights(), spreadsAt, gaussian.tanhMean(), gaussian.exponential(), gaussian.softplus()),
                List.of(gaussian.minSpread(), gaussian.maxSpread()));
    }

    /** The parameters that the kernels call {@code DISTRIBUTION}. */
    public List<Object> distribution() {
        return distribution;
    }

    /** The outputs of the action head or the value head. */
    public DeviceBuffer head(String name) {
        return towers.stream()
                .flatMap(tower -> Stream.ofNullable(tower.heads().get(name)))
                .findFirst()
                .orElseThrow()
                .output();
    }

    /** Runs the towers that have one of these heads. */
    public void forward(Commands commands, int rows, Set<String> heads) {
        towersWith(heads).flatMap(GpuTower::inputs).distinct().forEach(input -> input.read(commands, rows));
        towersWith(heads).forEach(tower -> tower.forward(commands, rows, heads));
    }

    /** Backpropagates from the gradients of both heads, by name. */
    public void backward(Commands commands, int rows, Map<String, DeviceBuffer> gradients) {
        towers.forEach(tower -> tower.backward(commands, rows, gradients));
    }

    /** After {@link #forward}, copies each row's next memory to {@code to}, which is laid out like a state. */
    public void copyMemory(Commands commands, int rows, Set<String> heads, MatrixView to) {
        towersWith(heads).forEach(tower -> tower.copyMemory(commands, rows, to));
    }

    /** After {@link #forward}, copies each row's features of frozen encoders to {@code to}. */
    public void copyCaches(Commands commands, int rows, Set<String> heads, MatrixView to) {
        towersWith(heads).forEach(tower -> tower.copyCaches(commands, rows, to));
    }

    private Stream<GpuTower> towersWith(Set<String> heads) {
        return towers.stream()
                .filter(tower -> !Collections.disjoint(tower.heads().keySet(), heads));
    }
}
