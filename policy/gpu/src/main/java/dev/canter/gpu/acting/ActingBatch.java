package dev.canter.gpu.acting;

import dev.canter.gpu.network.EmbeddedIds;
import dev.canter.gpu.network.GpuWeights;
import dev.canter.gpu.network.PreparedPasses;
import dev.canter.gpu.network.Records;
import dev.canter.gpu.runtime.Workspace;
import dev.canter.policy.Samples;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.StateLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The host's side of an {@link ActingPass}: it writes the requests, runs the pass on a queue of its own, and stores the
 * results in the slots. One thread uses it at a time. While it waits, other threads' batches and simulators go on.
 */
final class ActingBatch {
    private final Workspace workspace;
    private final ActingPass pass;
    private final Records records;
    private final StateLayout state;
    private final EmbeddedIds[] ids;
    private final int decisions;
    private final int continuous;
    private final MemorySegment requests;
    private final MemorySegment results;
    private final PreparedPasses<Runnable> passes;

    /** {@code rollout} gives the rollout that {@link ActingMode#KEEP} refers to. */
    ActingBatch(Workspace workspace, GpuWeights weights, int capacity, Supplier<@Nullable GpuRollout> rollout) {
        this.workspace = workspace;
        NetworkSpec spec = weights.host().spec();
        state = spec.state();
        ids = EmbeddedIds.of(spec).toArray(EmbeddedIds[]::new);
        decisions = spec.environment().actions().discreteWidth();
        continuous = spec.environment().actions().continuousWidth();
        pass = new ActingPass(workspace, weights, capacity);
        records = pass.requests();
        workspace.allocate();
        requests = workspace.pinned((long) capacity * records.pitch());
        results = workspace.pinned((long) capacity * pass.resultWords(ActingMode.ACTION | ActingMode.DISTRIBUTION));
        passes = new PreparedPasses<>(capacity, (mode, rows) -> {
            GpuRollout kept = ActingMode.has(mode, ActingMode.KEEP) ? rollout.get() : null;
            return workspace.prepare(pass.commands(mode, rows, requests, results, kept));
        });
    }

    /** Acts on {@code count} of {@code slots} from {@code from} on. {@code random} is indexed like {@code slots}. */
    void run(int mode, Samples samples, int[] slots, int from, int count, RandomGenerator @Nullable [] random) {
        int rows = passes.rowsFor(count);
        for (int row = 0; row < rows; row++) {
            long first = (long) row * records.pitch();
            requests.setAtIndex(ValueLayout.JAVA_INT, first, row < count ? slots[from + row] : -1);
            if (row >= count) continue;
            for (EmbeddedIds group : ids) group.check(samples.observations(), slots[from + row]);
            if (random != null) draw(random[from + row], first + ActingPass.RANDOM_AT);
            records.layout().write(samples, slots[from + row], requests, first + records.offset());
        }
        passes.get(mode, rows).run();
        workspace.finish();
        int words = pass.resultWords(mode);
        for (int row = 0; row < count; row++) store(mode, (long) row * words, samples, slots[from + row]);
    }

    /** Draws the same numbers as an actor on the CPU, so that one seed explores alike on every device. */
    private void draw(RandomGenerator random, long first) {
        for (int i = 0; i < decisions + continuous; i++) {
            double number = i < decisions ? random.nextDouble() : random.nextGaussian();
            requests.setAtIndex(ValueLayout.JAVA_FLOAT, first + i, (float) number);
        }
    }

    private void store(int mode, long first, Samples samples, int slot) {
        boolean withValue = ActingMode.has(mode, ActingMode.VALUE);
        if (withValue) samples.values()[slot] = results.getAtIndex(ValueLayout.JAVA_FLOAT, first + ActingPass.VALUE_AT);
        read(first + ActingPass.FEATURES_AT, samples.features(), slot * samples.featureWidth(), samples.featureWidth());
        if (!ActingMode.has(mode, ActingMode.ACTION)) return;
        samples.logProbabilities()[slot] = results.getAtIndex(ValueLayout.JAVA_FLOAT, first + pass.logProbabilityAt);
        long action = first + pass.logProbabilityAt + 1;
        for (int i = 0; i < decisions; i++) {
            samples.actions().discrete()[slot * decisions + i] = results.getAtIndex(ValueLayout.JAVA_INT, action + i);
        }
        read(action + decisions, samples.actions().continuous(), slot * continuous, continuous);
        int width = pass.resultWords(mode) - pass.distributionAt;
        read(first + pass.distributionAt, samples.distributions(), slot * width, width);
        // A critic with a tower of its own has run only if the value was asked for.
        int memory = state.actorMemory() + (withValue ? state.criticMemory() : 0);
        if (memory == 0) return;
        int next = samples.successor(slot) * samples.stateSize() + state.previousAction();
        read(first + pass.memoryAt, samples.states(), next, memory);
    }

    private void read(long word, float[] to, int index, int count) {
        if (count > 0) MemorySegment.copy(results, ValueLayout.JAVA_FLOAT, word * Float.BYTES, to, index, count);
    }
}
