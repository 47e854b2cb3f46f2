package dev.canter.policy.network;

import dev.canter.common.ParallelFor;
import dev.canter.policy.Actor;
import dev.canter.policy.Collective;
import dev.canter.policy.Policy;
import dev.canter.policy.Samples;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.Parameter;
import dev.canter.policy.layer.Parameters;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.stats.InputNormalizer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The standard {@link Policy}: the weights and input statistics of a {@link NetworkSpec}, run by the CPU kernels. */
public final class NetworkPolicy implements Policy {
    private static final String DESCRIPTION = "network";

    /** A batch whose activations take no more floats than this stays in the second-level cache. */
    private static final long CACHED_FLOATS = 200_000;

    private final NetworkSpec spec;
    private final Kernels kernels;
    private final Parameters parameters;
    private final Map<String, InputReader> readers = new LinkedHashMap<>();
    private @Nullable String description;

    /** A policy whose weights are all zero until they are initialised or loaded. */
    public NetworkPolicy(NetworkSpec spec, Kernels kernels) {
        this.spec = spec;
        this.kernels = kernels;
        parameters = new Parameters(spec.parameters());
        spec.towers().forEach(tower -> tower.inputs().forEach(this::readerOf));
    }

    /** The policy that a checkpoint describes and holds. */
    public static NetworkPolicy from(Checkpoint checkpoint, Kernels kernels) {
        var policy = new NetworkPolicy(NetworkJson.read(checkpoint.text(DESCRIPTION), checkpoint.source()), kernels);
        policy.load(checkpoint);
        return policy;
    }

    /** The network that a checkpoint describes; empty if the file is not Canter's and has no description. */
    public static Optional<NetworkSpec> describedBy(Checkpoint checkpoint) {
        return Optional.ofNullable(checkpoint.metadata().get(DESCRIPTION))
                .map(json -> NetworkJson.read(json, checkpoint.source()));
    }

    /**
     * How many samples a thread should take through a network at a time for their activations to stay in cache. It is a
     * multiple of 12 up to 132. Changing it changes the order of the gradient's sums, and so the weights that a seed
     * gives.
     */
    public static int batchFor(NetworkSpec spec, boolean learning) {
        long workspace = spec.towers().stream()
                .mapToLong(tower -> tower.workspace(learning))
                .max()
                .orElseThrow();
        return 12 * (int) Math.max(1, Math.min(CACHED_FLOATS / workspace / 12, 11));
    }

    private InputReader readerOf(InputSpec input) {
        return readers.computeIfAbsent(
                input.name(), name -> new InputReader(input, spec.environment().observations()));
    }

    @Override
    public NetworkSpec spec() {
        return spec;
    }

    public Kernels kernels() {
        return kernels;
    }

    public Parameters parameters() {
        return parameters;
    }

    /** The towers for one thread, for batches of up to {@code samples}. */
    public Tower[] newTowers(int samples, boolean learning) {
        var context = new LayerContext(Shape.vector(0), samples, parameters, kernels, learning, false);
        Tower[] towers = new Tower[spec.towers().size()];
        Arrays.setAll(towers, index -> new Tower(spec, index, this::readerOf, context));
        return towers;
    }

    @Override
    public Actor newActor(int batch) {
        return new NetworkActor(this, Math.max(1, Math.min(batch, batchFor(spec, false))));
    }

    @Override
    public void adaptInputs(Samples samples, int[] slots, int count, ParallelFor pool, Collective ranks) {
        for (InputReader reader : readers.values()) reader.updateStatistics(samples, slots, count, pool, ranks);
    }

    /** The inputs that have a normaliser. Of those that share a name, and so their statistics, one is listed. */
    public List<InputSpec> normalizedInputs() {
        return readers.values().stream()
                .map(InputReader::spec)
                .filter(input -> input.normalizer() != null)
                .toList();
    }

    /** The normaliser of one of the {@link #normalizedInputs}, by name. */
    public InputNormalizer normalizerOf(String input) {
        return Objects.requireNonNull(readers.get(input)).normalizer();
    }

    /** As {@link #adaptInputs}, for one input. */
    public void adaptInput(
            InputSpec input, Samples samples, int[] slots, int count, ParallelFor pool, Collective ranks) {
        readerOf(input).updateStatistics(samples, slots, count, pool, ranks);
    }

    @Override
    public void save(Checkpoint checkpoint) {
        if (description == null) description = NetworkJson.write(spec);
        checkpoint.put(DESCRIPTION, description);
        parameters.save(parameters.values(), PREFIX, checkpoint);
        readers.values().forEach(reader -> reader.save(checkpoint));
    }

    @Override
    public void load(Checkpoint checkpoint) {
        parameters.load(parameters.values(), PREFIX, checkpoint);
        parameters.all().forEach(Parameter::refresh);
        readers.values().forEach(reader -> reader.load(checkpoint));
    }
}
