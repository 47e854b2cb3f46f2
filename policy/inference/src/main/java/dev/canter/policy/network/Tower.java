package dev.canter.policy.network;

import dev.canter.policy.Samples;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.memory.RecurrentCore;
import dev.canter.policy.memory.SequencePacking;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link TowerSpec} on one thread, forward and backward: an encoder for each input, the body on their
 * concatenated features, the memory if there is one, and the heads.
 */
public final class Tower {
    private final Kernels kernels;
    private final InputEncoder[] encoders;
    private final Matrix joined;
    private final Layer body;
    private final @Nullable RecurrentCore memory;
    private final int stateOffset;
    private final @Nullable Head actionHead;
    private final @Nullable Head valueHead;
    private final Map<String, Head> headsByName = new LinkedHashMap<>();
    private final Head[] heads;
    private final SequencePacking singleSteps = new SequencePacking(1);
    private SequencePacking packing = singleSteps;

    Tower(NetworkSpec network, int index, Function<InputSpec, InputReader> readers, LayerContext context) {
        TowerSpec spec = network.towers().get(index);
        kernels = context.kernels();
        int cacheOffset = network.towers().stream()
                .limit(index)
                .mapToInt(TowerSpec::cachedFeatures)
                .sum();
        encoders = new InputEncoder[spec.inputs().size()];
        for (int i = 0; i < encoders.length; i++) {
            InputSpec input = spec.inputs().get(i);
            encoders[i] = new InputEncoder(input, readers.apply(input), cacheOffset, context);
            cacheOffset += input.cachedFeatures();
        }
        joined = spec.joined().allocate(encoders.length > 1 ? context.samples() : 0);
        boolean encodersLearn = Arrays.stream(encoders).anyMatch(InputEncoder::learns);
        body = spec.body().create(context.next(spec.joined(), encodersLearn));
        boolean learnsBelow =
                encodersLearn || !spec.body().parameters(spec.joined()).isEmpty();
        memory = spec.memory() == null
                ? null
                : new RecurrentCore(spec.memory(), context.next(spec.afterBody(), learnsBelow));
        stateOffset = network.state().offsetOf(spec);
        LayerContext headContext = context.next(spec.features(), true);
        spec.heads().forEach((name, head) -> {
            // Only losses read the extra heads, so acting does not pay for them.
            if (context.learning() || !spec.extraHeads().containsKey(name)) {
                headsByName.put(name, new Head(head, headContext));
            }
        });
        actionHead = headsByName.get(TowerSpec.ACTION);
        valueHead = headsByName.get(TowerSpec.VALUE);
        heads = headsByName.values().toArray(Head[]::new);
    }

    /** The heads that this tower runs, named and ordered as in {@link TowerSpec#heads()}. */
    public Map<String, Head> heads() {
        return Collections.unmodifiableMap(headsByName);
    }

    public @Nullable Head actionHead() {
        return actionHead;
    }

    public @Nullable Head valueHead() {
        return valueHead;
    }

    /**
     * Runs {@code count} of {@code slots}, starting at {@code from}, as independent samples. The heads hold the
     * results.
     */
    public void forward(Samples samples, int[] slots, int from, int count) {
        forward(samples, slots, from, singleSteps.clear().addStep(count));
    }

    /** Runs slots that form sequences, in the order that {@code sequences} describes. */
    public void forward(Samples samples, int[] slots, int from, SequencePacking sequences) {
        packing = sequences;
        Matrix features = body.forward(encode(samples, slots, from, packing.totalRows()));
        if (memory != null) {
            for (int i = 0; i < packing.rows(0); i++) {
                memory.start(i, samples.states(), slots[from + i] * samples.stateSize() + stateOffset);
            }
            features = memory.forward(features, packing);
        }
        for (Head head : heads) head.forward(features);
    }

    private Matrix encode(Samples samples, int[] slots, int from, int count) {
        if (encoders.length == 1) return encoders[0].forward(samples, slots, from, count);
        joined.resize(count);
        for (int i = 0, column = 0; i < encoders.length; column += encoders[i++].features()) {
            joined.copyColumns(column, encoders[i].forward(samples, slots, from, count), 0, encoders[i].features());
        }
        return joined;
    }

    /** Writes the memory that followed each slot of the last forward pass to the state of that slot's successor. */
    void storeNextMemory(Samples samples, int[] slots, int from) {
        if (memory == null) return;
        for (int i = 0; i < packing.totalRows(); i++) {
            memory.store(i, samples.states(), samples.successor(slots[from + i]) * samples.stateSize() + stateOffset);
        }
    }

    /** Backpropagates from each {@link Head#gradient()}, and adds the parameters' gradients to {@code gradients}. */
    public void backward(Gradients gradients) {
        Matrix gradient = heads[0].backward(gradients);
        for (int i = 1; i < heads.length; i++) kernels.add(heads[i].backward(gradients), gradient);
        if (memory != null) gradient = memory.backward(gradient, packing, gradients);
        gradient = body.backward(gradient, gradients);
        for (int i = 0, column = 0; i < encoders.length; column += encoders[i++].features()) {
            encoders[i].backward(gradient, column, gradients);
        }
    }
}
